"""The money rules that a league is offered. docs/money.md says how their figures were found."""

from games.money import MoneyPreset, MoneyPresets

PRESETS = MoneyPresets(
    presets=(
        MoneyPreset(
            slug="as_printed",
            name="As printed",
            blurb="The winner takes only the loser’s money, and the loser gets $100.",
            losers_grant=100,
            purse=0,
            gear_loan=0,
            leader_wins_title=0,
            win_pays=0,
            loss_pays=0,
        ),
        MoneyPreset(
            slug="close_race",
            name="Close race",
            blurb="A purse of $200 for a win and $100 for a loss. The poorer side borrows half the difference in gear.",
            losers_grant=100,
            purse=200,
            gear_loan=50,
            leader_wins_title=0,
            win_pays=0,
            loss_pays=0,
        ),
        MoneyPreset(
            slug="level_field",
            name="Level field",
            blurb="The same money, but the poorer side borrows the whole difference, so a rich team has no edge.",
            losers_grant=100,
            purse=200,
            gear_loan=100,
            leader_wins_title=0,
            win_pays=0,
            loss_pays=0,
        ),
        MoneyPreset(
            slug="arms_race",
            name="Arms race",
            blurb="A purse of $300 for a win and $50 for a loss, with no loans.",
            losers_grant=50,
            purse=300,
            gear_loan=0,
            leader_wins_title=0,
            win_pays=0,
            loss_pays=0,
        ),
    ),
    basis="",
    gear_effect=2,
)
