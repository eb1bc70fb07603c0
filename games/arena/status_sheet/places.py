"""Flags, orbs and ground on a sheet.

The sheet does not know where a counter is. Each stands on a token square, which is in its own half, in the enemy's
half or on its own flag square. That is all that the rules ask when they score ground, drop a load or judge a round.
"""

from games.arena.status_sheet import marks
from games.rules.arena import objectives
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState
from games.rules.basics import Side, Square, other
from games.rules.effects.catalogue import counted
from games.rules.errors import Illegal
from games.rules.geometry import square_name
from games.rules.protocol import Event

HALVES = {"own": "its own half", "enemy": "the enemy's half"}


class TablePlay(Play):
    def push(self, victim: Fighter, by: Fighter, squares: int, words: str, shout: str) -> None:
        """Only the players can see whether there is room."""
        way = f"{counted(squares, 'square')} straight away from {by.label}"
        text = f"{victim.label} {words}: slide it {way}, stopping short of a wall, an enemy or a flag square."
        self.tell("push", text, piece=victim.id, shout=shout)


def place_of(setup: Setup, side: Side, at: Square | None) -> str | None:
    terrain = setup.terrain
    if at is None:
        return None
    if at == terrain.base[side]:
        return "home"
    return "enemy" if setup.mode == "flag" and terrain.bit(at) & terrain.far_half[side] else "own"


def all_errands(setup: Setup) -> list[objectives.Errand]:
    if setup.mode == "flag":
        return ["take_flag", "hold" if setup.hold_it else "capture"]
    return ["take_orb", "bank"] if setup.orb_points else ["take_orb", "steal_orb", "bank"]


def errands_of(setup: Setup, state: ArenaState, fighter: Fighter) -> list[objectives.Errand]:
    """What this counter could pick up or deliver, if it reached the right square."""
    piece = state.pieces[fighter.number]
    place = place_of(setup, fighter.side, piece.at)
    if place in (None, "home") or state.outcome:
        return []
    return sorted(set(objectives.errands(setup, state, fighter.side, piece.carrying).values()))


def run_errand(play: Play, state: ArenaState, fighter: Fighter, errand: objectives.Errand) -> None:
    setup, side = play.setup, fighter.side
    if errand not in errands_of(setup, state, fighter):
        raise Illegal(f"{fighter.label} has nothing of that kind to pick up or deliver.")
    if errand == "take_orb":
        play.change(fighter, at=state.orbs[0])
    elif errand == "hold":
        play.change(fighter, at=setup.terrain.base[side])
    objectives.run_errand(play, fighter, errand)


def give(play: Play, giver: Fighter, receiver: Fighter) -> None:
    if place_of(play.setup, giver.side, play.pieces[giver.number].at) == "home":
        play.change(giver, at=_own_half(play.setup, giver.side))
    # The rules want the two side by side, and afterwards the receiver is where the players last put it.
    was_at = play.pieces[receiver.number].at
    play.change(receiver, at=play.pieces[giver.number].at)
    objectives.give(play, play.step(plain=False).state, giver, receiver)
    play.change(receiver, at=was_at)


def stand(play: Play, fighter: Fighter, mark: marks.Stand) -> None:
    setup, side = play.setup, fighter.side
    if setup.mode != "flag":
        raise Illegal("Ground counts only in Capture the Flag.")
    if place_of(setup, side, play.pieces[fighter.number].at) == mark.half:
        raise Illegal(f"{fighter.label} is already in {HALVES[mark.half]}.")
    play.change(fighter, at=_own_half(setup, side) if mark.half == "own" else setup.terrain.base[other(side)])
    play.tell("stand", f"{fighter.label} moves into {HALVES[mark.half]}.", piece=fighter.id)


def drop_in(play: Play, side: Side) -> None:
    if not play.orbs:
        raise Illegal("No orb is lying on the ground.")
    play.orbs.pop()
    play.tell("drop_in", f"An orb has fallen on {side.title()}'s flag square, and is banked for {side.title()}.")
    play.bank(side)


def without_squares(event: Event) -> Event:
    """An event as the sheet tells it. The token squares would mean nothing to the players."""
    text = event["text"]
    if at := event.get("at"):
        name = square_name(at)
        text = text.replace(f" on {name}", "").replace(f" to {name}.", " to the centre.")
    return {key: value for key, value in event.items() if key not in ("at", "squares")} | {"text": text}


def _own_half(setup: Setup, side: Side) -> Square:
    terrain = setup.terrain
    own = terrain.floor & ~terrain.far_half[side] & ~terrain.bit(terrain.base[side])
    return next(iter(terrain.squares(own)))
