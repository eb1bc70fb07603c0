"""Computer against computer, in any game. The same seed gives the same game in every process."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from games.rules.basics import SIDES, Json, Level, Side
from games.rules.dice import Dice, RandomDice
from games.rules.gear import GearTables
from games.rules.options import read_options
from games.rules.protocol import Action, Game, Outcome, Step, Tally
from games.rules.rulebook import Lineup, Rulebook

# A game with no round limit may never end. Past this round it is called a draw.
MOST_ROUNDS = 300
ABANDONED = Outcome("draw", "abandoned", f"Neither side had won after {MOST_ROUNDS} rounds.")


class Result(NamedTuple):
    outcome: Outcome
    rounds: int
    tally: Tally


class Seat(NamedTuple):
    """What a computer team starts from, in a game with an armoury."""

    # Its place among the rosters on offer.
    roster: int
    # What it may spend, if not a new team's money.
    money: int | None = None


def play_game(book: Rulebook, setup: Json, levels: Mapping[Side, Level], seed: int | str) -> Result:
    game = book.open(setup)
    dice = RandomDice(Random(f"dice {seed}"))
    state = game.start(dice).state
    for _, step in computer_play(book, game, state, levels, dice, seed):
        state = step.state
    return Result(state.outcome or ABANDONED, min(state.round, MOST_ROUNDS), game.tally(state))


def computer_play(
    book: Rulebook, game: Game[Any], state: Any, levels: Mapping[Side, Level], dice: Dice, seed: int | str
) -> Iterator[tuple[Action, Step[Any]]]:
    """Each action from `state` on, with what it led to. The players' randomness is apart from the dice's."""
    minds = {side: Random(f"{side} {seed}") for side in SIDES}
    while (side := game.to_act(state)) and state.round <= MOST_ROUNDS:
        for action in book.computer_actions(game, state, levels[side], minds[side]):
            step = game.apply(state, action, dice)
            state = step.state
            yield action, step


def computer_setup(
    book: Rulebook,
    levels: Mapping[Side, Level],
    options: Json | None = None,
    layout: Json | None = None,
    tables: Json | None = None,
    seats: Mapping[Side, Seat] | None = None,
) -> Json:
    """A setup for two new computer teams. Whatever is left out takes the game's default."""
    values = read_options(book.options, options or {})
    layout = layout or book.boards[0].layout
    tables = tables or book.printed_tables()
    book.check_options(values, layout)
    seats = seats or {side: Seat(roster) for roster, side in enumerate(SIDES)}
    lineups = {side: _lineup(book, tables, seats[side], levels[side]) for side in SIDES}
    return book.compose(values, layout, tables, lineups)


def _lineup(book: Rulebook, tables: Json, seat: Seat, level: Level) -> Lineup:
    if not book.armoury:
        return Lineup()
    gear = GearTables.of(tables)
    roster = gear.rosters_on_offer[seat.roster % len(gear.rosters_on_offer)]
    money = book.armoury.starting_money if seat.money is None else seat.money
    bought = book.armoury.shopping_list(gear, [], money, level)
    owned = [weapon for slug in bought if (weapon := gear.weapon(slug))]
    return Lineup(roster.slug, book.armoury.share_out(roster, owned))
