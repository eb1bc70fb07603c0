"""The order of play, respawning (A13) and the round limit (A22)."""

from games.rules.arena.combat import fight_all
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shooting import legal_shots
from games.rules.arena.state import Phase, Score
from games.rules.basics import SIDES, Side, other
from games.rules.geometry import square_name
from games.rules.protocol import Outcome

DOING: dict[Phase, str] = {"deploy": "deploys", "move": "moves", "shoot": "shoots"}
TIE_BREAKS = {
    "flag": (("took_flag", "as the only side to have taken the flag"), ("ground", "on ground"), ("kills", "on kills")),
    "orbs": (("banked", "on orbs banked"), ("kills", "on kills")),
}


def end_phase(play: Play) -> None:
    match play.phase, play.turn:
        case "deploy" | "move", "blue":
            begin_phase(play, play.phase, "red")
        case "deploy", "red":
            begin_round(play)
        case "move", "red":
            fight_all(play)
            _offer_shots(play, "blue", "red")
        case "shoot", "blue":
            _offer_shots(play, "red")
        case _:
            _end_round(play)


def has_shots(play: Play, side: Side) -> bool:
    return any(legal_shots(play.setup, play.pieces, side))


def begin_phase(play: Play, phase: Phase, side: Side) -> None:
    play.phase, play.turn = phase, side
    play.tell("phase", f"{side.title()} {DOING[phase]}.", side=side, phase=phase)


def begin_round(play: Play) -> None:
    play.tell("round", f"Round {play.round}{', the last' * (play.round == play.setup.round_limit)}.", round=play.round)
    for fighter in play.setup.fighters:
        if play.round > 1 and not play.pieces[fighter.number].at:
            _respawn(play, fighter)
        steps = fighter.speed if play.pieces[fighter.number].at else 0
        play.change(fighter, steps=steps, stopped=False, gave=False, shot=False)
    begin_phase(play, "move", "blue")


def _offer_shots(play: Play, *sides: Side) -> None:
    if play.outcome:
        return
    for side in sides:
        if has_shots(play, side):
            return begin_phase(play, "shoot", side)
    _end_round(play)


def _end_round(play: Play) -> None:
    setup, terrain = play.setup, play.setup.terrain
    for side in SIDES:
        standing = [piece.at for piece in play.pieces[setup.span[side]] if piece.at]
        play.score(side, "ground", sum(bool(terrain.bit(at) & terrain.far_half[side]) for at in standing))
    if play.round == setup.round_limit:
        play.finish(outcome_at_limit(setup, play.scores))
    else:
        play.round += 1
        begin_round(play)


def outcome_at_limit(setup: Setup, scores: dict[Side, Score]) -> Outcome:
    for field, how in TIE_BREAKS[setup.mode]:
        blue, red = getattr(scores["blue"], field), getattr(scores["red"], field)
        if blue != red:
            winner: Side = "blue" if blue > red else "red"
            margin = "" if field == "took_flag" else f", {max(blue, red)} to {min(blue, red)}"
            return Outcome(winner, "round_limit", f"The last round is over. {winner.title()} wins {how}{margin}.")
    return Outcome("draw", "round_limit", "The last round is over with the scores level. It is a draw.")


def _respawn(play: Play, fighter: Fighter) -> None:
    terrain, side = play.setup.terrain, fighter.side
    taken = {piece.at for piece in play.pieces[play.setup.span[other(side)]]}
    at = next((at for at in (terrain.respawn[side], *terrain.deployment[side]) if at not in taken), None)
    if at is None:
        play.tell("wait", f"{fighter.label} waits a round: enemies fill the respawn area.", piece=fighter.id)
        return
    play.arrive(fighter, at, hp=fighter.hp)
    play.tell("respawn", f"{fighter.label} returns on {square_name(at)}.", piece=fighter.id, at=at)
