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
            leader_wins_title=43,
            win_pays=15,
            loss_pays=85,
        ),
        MoneyPreset(
            slug="earned_edge",
            name="Earned edge",
            blurb="A $200 purse for the winner and $100 for the loser. The poorer side borrows half the gap in gear.",
            losers_grant=100,
            purse=200,
            gear_loan=50,
            leader_wins_title=70,
            win_pays=221,
            loss_pays=79,
        ),
        MoneyPreset(
            slug="level_field",
            name="Level field",
            blurb=(
                "A $200 purse for the winner and $100 for the loser. The poorer side borrows the whole gap in gear, "
                "so money buys no edge."
            ),
            losers_grant=100,
            purse=200,
            gear_loan=100,
            leader_wins_title=62,
            win_pays=221,
            loss_pays=79,
        ),
        MoneyPreset(
            slug="arms_race",
            name="Arms race",
            blurb="A $300 purse for the winner and $50 for the loser, with no loans.",
            losers_grant=50,
            purse=300,
            gear_loan=0,
            leader_wins_title=83,
            win_pays=324,
            loss_pays=26,
        ),
    ),
    basis=(
        "The figures come from simulated round robins of eight equally good teams, under Tournament rules with $350 "
        "to start and no cap. An early leader is top or joint top after two rounds. By luck alone, one of them would "
        "win 61% of seasons."
    ),
    gear_effect=2.55,
    starting={"tournament": "earned_edge"},
)
