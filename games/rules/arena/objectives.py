"""Flags and orbs: picking them up, handing the flag over, and bringing them home (A14 to A21, A29, A31)."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState, Give, Load, Take
from games.rules.basics import Side, Square, other
from games.rules.errors import Illegal
from games.rules.geometry import is_around, square_name
from games.rules.protocol import Outcome

Errand = Literal["take_flag", "capture", "hold", "take_orb", "steal_orb", "bank"]


def errands(setup: Setup, state: ArenaState, side: Side, carrying: Load | None) -> dict[Square, Errand]:
    """The squares where a counter of this side, with this load, would pick something up or deliver it."""
    bases, enemy = setup.terrain.base, other(side)
    if carrying:
        return {bases[side]: _flag_delivery(setup) if carrying == "flag" else "bank"}
    if setup.mode == "flag":
        return {} if carrier(setup, state, side) else {bases[enemy]: "take_flag"}
    can_steal = state.scores[enemy].banked and not setup.orb_points
    found: dict[Square, Errand] = {bases[enemy]: "steal_orb"} if can_steal else {}
    found.update((orb, "take_orb") for orb in state.orbs)
    return found


def _flag_delivery(setup: Setup) -> Errand:
    return "hold" if setup.hold_it else "capture"


def carrier(setup: Setup, state: ArenaState, side: Side) -> Fighter | None:
    """The counter of this side that holds the enemy's flag."""
    for fighter in setup.team[side]:
        if state.pieces[fighter.number].carrying == "flag":
            return fighter
    return None


def run_errand(play: Play, fighter: Fighter, errand: Errand) -> None:
    side, enemy, piece = fighter.side, other(fighter.side), play.pieces[fighter.number]
    assert piece.at
    match errand:
        case "take_flag":
            play.change(fighter, carrying="flag")
            play.scores[side] = replace(play.scores[side], took_flag=True)
            play.tell(errand, f"{fighter.label} takes {enemy.title()}'s flag.", piece=fighter.id, at=piece.at)
        case "capture":
            play.change(fighter, captures=piece.captures + 1)
            play.tell(errand, f"{fighter.label} brings {enemy.title()}'s flag home.", piece=fighter.id, at=piece.at)
            play.finish(Outcome(side, "capture", f"{side.title()} captures the flag and wins.", by_objective=True))
        case "hold":
            text = f"{fighter.label} is home with {enemy.title()}'s flag, and must hold it until the round ends."
            play.tell(errand, text, piece=fighter.id, at=piece.at)
        case "take_orb":
            play.change(fighter, carrying="orb")
            play.orbs.remove(piece.at)
            text = f"{fighter.label} picks up the orb on {square_name(piece.at)}."
            play.tell(errand, text, piece=fighter.id, at=piece.at)
        case "steal_orb":
            play.change(fighter, carrying="orb")
            play.score(enemy, "banked", -1)
            text = f"{fighter.label} steals an orb from {enemy.title()}'s base."
            play.tell(errand, text, piece=fighter.id, at=piece.at)
        case "bank":
            play.change(fighter, carrying=None, captures=piece.captures + 1)
            score, target = play.scores[side], play.setup.orb_points
            count = f"{score.banked + 1} of {len(play.setup.orbs)}"
            if target:
                count = f"{score.points + 1} point{'s' * bool(score.points)}"
            play.tell(
                errand, f"{fighter.label} banks an orb: {side.title()} has {count}.", piece=fighter.id, at=piece.at
            )
            play.bank(side)


def legal_takes(setup: Setup, state: ArenaState) -> Iterator[Take]:
    found = errands(setup, state, state.turn, None)
    for fighter in setup.team[state.turn]:
        piece = state.pieces[fighter.number]
        if piece.at in found and not piece.carrying:
            yield Take(fighter.side, fighter.id)


def take(play: Play, state: ArenaState, fighter: Fighter) -> None:
    piece = state.pieces[fighter.number]
    assert piece.at
    if Take(fighter.side, fighter.id) not in legal_takes(play.setup, state):
        if piece.carrying:
            raise Illegal(f"{fighter.label} already carries {'the flag' if piece.carrying == 'flag' else 'an orb'}.")
        raise Illegal(f"There is nothing for {fighter.label} to pick up on {square_name(piece.at)}.")
    run_errand(play, fighter, errands(play.setup, state, fighter.side, None)[piece.at])


def why_not_give(state: ArenaState, giver: Fighter, receiver: Fighter) -> str | None:
    piece, there = state.pieces[giver.number], state.pieces[receiver.number].at
    if piece.carrying != "flag" or not piece.at:
        return "Orbs cannot be handed over." if piece.carrying else f"{giver.label} does not have the flag."
    if piece.gave:
        return f"{giver.label} has already handed the flag over in this phase."
    if receiver is giver or receiver.side != giver.side:
        return "The flag can be given only to another counter of the same side."
    if there is None:
        return f"{receiver.label} is off the board."
    if there != piece.at and not is_around(piece.at, there):
        return f"{receiver.label} is too far away. The flag passes only to an ally on or around the carrier's square."
    return None


def legal_gives(setup: Setup, state: ArenaState) -> list[Give]:
    giver = carrier(setup, state, state.turn)
    if not giver:
        return []
    allies = setup.team[state.turn]
    return [Give(giver.side, giver.id, ally.id) for ally in allies if not why_not_give(state, giver, ally)]


def give(play: Play, state: ArenaState, giver: Fighter, receiver: Fighter) -> None:
    if reason := why_not_give(state, giver, receiver):
        raise Illegal(reason)
    play.change(giver, carrying=None, gave=True)
    play.change(receiver, carrying="flag")
    play.tell("give", f"{giver.label} hands the flag to {receiver.label}.", piece=giver.id, target=receiver.id)
    if state.pieces[receiver.number].at == play.setup.terrain.base[receiver.side]:
        run_errand(play, receiver, _flag_delivery(play.setup))
