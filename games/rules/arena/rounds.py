"""The order of play (A28, A32), and what returns between rounds: counters (A13, A30) and orbs (A31)."""

from games.rules.arena.aftermath import at_round_end, steps_for_round
from games.rules.arena.combat import fight_all
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shooting import legal_shots
from games.rules.arena.state import Phase
from games.rules.arena.victory import judge_round
from games.rules.basics import SIDES, Side, other
from games.rules.geometry import square_name

DOING: dict[Phase, str] = {"deploy": "deploys", "move": "moves", "shoot": "shoots"}
# The lowest roll for initiative on which Blue moves first.
BLUE_FIRST = 4


def first_to_shoot(setup: Setup, first_to_move: Side) -> Side:
    return other(first_to_move) if setup.return_fire else first_to_move


def end_phase(play: Play) -> None:
    shooter = first_to_shoot(play.setup, play.first)
    if play.phase != "shoot" and play.turn == play.first:
        begin_phase(play, play.phase, other(play.turn))
    elif play.phase == "deploy":
        begin_round(play)
    elif play.phase == "move":
        fight_all(play)
        _offer_shots(play, shooter, other(shooter))
    elif play.turn == shooter:
        _offer_shots(play, other(shooter))
    else:
        end_round(play)


def has_shots(play: Play, side: Side) -> bool:
    return any(legal_shots(play.setup, play.pieces, side))


def begin_phase(play: Play, phase: Phase, side: Side) -> None:
    play.phase, play.turn = phase, side
    play.tell("phase", f"{side.title()} {DOING[phase]}.", side=side, phase=phase)


def begin_round(play: Play) -> None:
    play.tell("round", f"Round {play.round}{', the last' * (play.round == play.setup.round_limit)}.", round=play.round)
    for fighter in play.setup.fighters:
        piece = play.pieces[fighter.number]
        if play.round > 1 and not piece.at and play.round >= piece.returns:
            _respawn(play, fighter)
        steps = steps_for_round(fighter, piece) if play.pieces[fighter.number].at else 0
        play.change(fighter, steps=steps, stopped=False, gave=False, shot=False)
    if play.setup.initiative and play.round > 1:
        _roll_initiative(play)
    begin_phase(play, "move", play.first)


def _roll_initiative(play: Play) -> None:
    roll = play.dice.d6("blue")
    play.first = "blue" if roll >= BLUE_FIRST else "red"
    play.tell("initiative", f"The roll for initiative is {roll}: {play.first.title()} moves first.", side=play.first)


def _offer_shots(play: Play, *sides: Side) -> None:
    if play.outcome:
        return
    for side in sides:
        if has_shots(play, side):
            return begin_phase(play, "shoot", side)
    end_round(play)


def end_round(play: Play) -> None:
    setup, terrain = play.setup, play.setup.terrain
    if setup.has_effects:
        at_round_end(play)
        if play.outcome:
            return
    for side in SIDES:
        standing = [piece.at for piece in play.pieces[setup.span[side]] if piece.at]
        play.score(side, "ground", sum(bool(terrain.bit(at) & terrain.far_half[side]) for at in standing))
    judge_round(play)
    if not play.outcome:
        _return_orbs(play)
        play.round += 1
        begin_round(play)


def _return_orbs(play: Play) -> None:
    centre = play.setup.orb_centre
    if not centre:
        return
    for side in SIDES:
        for _ in range(play.scores[side].banked):
            play.score(side, "banked", -1)
            play.orbs.append(centre)
            text = f"An orb returns from {side.title()}'s base to {square_name(centre)}."
            play.tell("orb_returned", text, side=side, at=centre)


def _respawn(play: Play, fighter: Fighter) -> None:
    terrain, side = play.setup.terrain, fighter.side
    taken = {piece.at for piece in play.pieces[play.setup.span[other(side)]]}
    at = next((at for at in (terrain.respawn[side], *terrain.deployment[side]) if at not in taken), None)
    if at is None:
        play.tell("wait", f"{fighter.label} waits a round: enemies fill the respawn area.", piece=fighter.id)
        return
    play.arrive(fighter, at, hp=fighter.hp)
    play.tell("respawn", f"{fighter.label} returns on {square_name(at)}.", piece=fighter.id, at=at)
