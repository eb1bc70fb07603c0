"""How hard a ladder is, measured by a computer player of one level that stands in for the person. No database."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import median
from typing import Any, NamedTuple

from games.ladder import Opponent, ladder_of
from games.rules.basics import Json, Level, Side
from games.rules.dice import RandomDice
from games.rules.gear import GearTables, Weapon
from games.rules.protocol import Action, Step
from games.rules.rulebook import Lineup, Rulebook
from games.rules.simulation import MOST_ROUNDS


class Measure(NamedTuple):
    games: int
    wins: int
    draws: int
    # The games that the round limit ended.
    at_limit: int
    median_rounds: float


def measure(book: Rulebook, opponent: Opponent, setup: Json, level: Level, games: int, seed: int) -> Measure:
    ends = []
    for number in range(games):
        *_, (_, last) = play_bout(book, opponent, setup, level, f"{seed} {opponent.slug} {number}")
        ends.append(last.state)
    winners = [end.outcome.winner if end.outcome else "draw" for end in ends]
    at_limit = sum(not end.outcome or end.outcome.reason == "round_limit" for end in ends)
    return Measure(games, winners.count("blue"), winners.count("draw"), at_limit, median(end.round for end in ends))


def play_bout(
    book: Rulebook, opponent: Opponent, setup: Json, level: Level, seed: str
) -> Iterator[tuple[Action, Step[Any]]]:
    """Each action, with what came of it. The stand-in is Blue, as a campaign's player is."""
    game, dice, mind = book.open(setup), RandomDice(Random(f"dice {seed}")), Random(f"mind {seed}")
    state = game.start(dice).state
    while (side := game.to_act(state)) and state.round <= MOST_ROUNDS:
        if side == "blue":
            actions = book.computer_actions(game, state, level, mind)
        else:
            actions = opponent.actions(game, state, mind)
        for action in actions:
            step = game.apply(state, action, dice)
            state = step.state
            yield action, step


def bout_setups(book: Rulebook, shops: bool = True, roster: int = 0) -> Iterator[tuple[Opponent, Json]]:
    """Each bout as it is met by a stand-in who has won all before it, and has spent its money and each purse."""
    tables, armoury = book.printed_tables(), book.armoury
    gear = GearTables.of(tables)
    owned: list[Weapon] = []
    money = armoury.starting_money if armoury else 0
    for opponent in ladder_of(book.slug):
        blue = red = Lineup()
        if armoury:
            bought = _weapons(gear, armoury.shopping_list(gear, owned, money, "normal"))
            owned += bought
            money += opponent.purse * shops - sum(weapon.price for weapon in bought)
            ours, theirs = gear.rosters[roster], gear.roster(opponent.roster)
            assert theirs
            blue = Lineup(ours.slug, armoury.share_out(ours, owned))
            red = Lineup(theirs.slug, armoury.share_out(theirs, _weapons(gear, opponent.kit)))
        lineups: dict[Side, Lineup] = {"blue": blue, "red": red}
        yield opponent, book.compose(opponent.rules(book.slug), opponent.board.layout, tables, lineups)


def _weapons(gear: GearTables, slugs: Sequence[str]) -> list[Weapon]:
    return [weapon for slug in slugs if (weapon := gear.weapon(slug))]
