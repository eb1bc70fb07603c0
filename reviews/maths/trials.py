"""Computer games of every sort, to fit the chances to and to check them on. The same seed gives the same game."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct

from games.rules.basics import SIDES, Json, Level, Side, Winner
from games.rules.dice import RandomDice
from games.rules.options import Choice
from games.rules.rulebook import Rulebook
from games.rules.simulation import Seat, computer_play, computer_setup

# Mostly players of one strength, since the chances speak of the position and not of who is playing it.
PAIRINGS: dict[tuple[Level, Level], int] = {
    ("normal", "normal"): 5,
    ("hard", "hard"): 2,
    ("hard", "normal"): 2,
    ("easy", "easy"): 1,
}
# How often the first rule set is played, any other, and one with no round limit, whose games can be very long.
USUAL, OTHER, ENDLESS = 12, 6, 1
# Multiples of a new team's money.
PURSES = (0, 0.5, 1, 1, 1, 1, 1.5, 3)
# Each position has this chance to be kept. A fixed number for each game would favour the positions of short ones.
KEPT = 0.2
# A game with no round limit is called a draw after this one.
LAST_ROUND = 60


class Trial(Struct):
    setup: Json
    positions: list[str]
    winner: Winner


def trials(book: Rulebook, count: int, seed: str, folder: Path | None = None) -> Iterator[Trial]:
    """Games that are in `folder` from an earlier run are not played again."""
    for number in range(count):
        saved = folder and folder / f"{book.slug}-{seed}-{number}.json"
        if saved and saved.exists():
            yield msgspec.json.decode(saved.read_bytes(), type=Trial)
            continue
        trial = _play(book, f"{seed}/{number}")
        if saved:
            saved.write_bytes(msgspec.json.encode(trial))
        yield trial


def _play(book: Rulebook, seed: str) -> Trial:
    random = Random(seed)
    pairing = random.choices(list(PAIRINGS), list(PAIRINGS.values()))[0]
    levels = dict(zip(SIDES, random.sample(pairing, 2), strict=True))
    setup = _setup(book, levels, random)
    game, dice = book.open(setup), RandomDice(Random(f"dice {seed}"))
    state, positions = game.start(dice).state, []
    for _, step in computer_play(book, game, state, levels, dice, seed):
        state = step.state
        if state.round > LAST_ROUND:
            break
        if not step.undoable and not state.outcome and random.random() < KEPT:
            positions.append(game.dump(state))
    return Trial(setup, positions, state.outcome.winner if state.outcome else "draw")


def _setup(book: Rulebook, levels: dict[Side, Level], random: Random) -> Json:
    shares = [USUAL] + [OTHER if rules.options.get("round_limit", True) else ENDLESS for rules in book.rule_sets[1:]]
    options = dict(random.choices(book.rule_sets, shares)[0].options)
    options |= {one.key: random.choice(list(one.choices)) for one in book.options if isinstance(one, Choice)}
    money = book.armoury.starting_money if book.armoury else 0
    seats = {side: Seat(random.randrange(2), int(money * random.choice(PURSES))) for side in SIDES}
    return computer_setup(book, levels, options, random.choice(book.boards).layout, seats=seats)
