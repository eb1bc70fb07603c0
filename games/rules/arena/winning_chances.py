"""Who is winning in The Arena. It reads the expert's signs at any moment of a round, and weighs the teams as well."""

from collections.abc import Hashable
from math import log, sqrt, tanh
from pathlib import Path
from random import Random

from msgspec.structs import replace

from games.rules.arena.aftermath import steps_for_round
from games.rules.arena.computer import actions_in_style
from games.rules.arena.computer.casualties import Casualties
from games.rules.arena.computer.chances import kind_of_game
from games.rules.arena.computer.search import USUAL_ROLL
from games.rules.arena.computer.signs import Reading
from games.rules.arena.computer.style import EXPECTED_REPLY
from games.rules.arena.computer.survey import blow_damage, shot_damage
from games.rules.arena.game import Arena
from games.rules.arena.rounds import first_to_shoot
from games.rules.arena.setup import Setup
from games.rules.arena.state import ArenaAction, ArenaState, End, Move, Shoot
from games.rules.arena.victory import outcome_at_limit
from games.rules.basics import SIDES, Side, other, to_json
from games.rules.chances import BLUES_SHARE, HEAD_START, Attempt, Evidence, Forecaster
from games.rules.dice import ScriptedDice
from games.rules.geometry import square_name
from games.rules.protocol import Event

# The expert's signs of which a side wants less.
BAD_SIGNS = {"dead", "wounds", "pinned", "carrier_hunted", "home_besieged"}
# The most that one team is taken to outdo another in anything, as a logarithm, however the tables were edited.
WIDEST_GAP = 2.0
# A gun with this range or more is taken to have a target in every round.
LONG_RANGE = 8
ENDINGS = {"deploy": "is ready", "move": "has finished moving", "shoot": "fires no more"}


class ArenaForecaster(Forecaster):
    weights_file = Path(__file__).with_suffix(".json")

    def evidence(self, game: Arena, state: ArenaState) -> Evidence:
        setup, kind = game.setup, kind_of_game(game.setup)
        fresh = _is_fresh(setup, state)
        ahead = _between_rounds(state) if fresh else _once_both_have_moved(game, state)
        if ahead.outcome:
            return _foreseen(kind, BLUES_SHARE[ahead.outcome.winner])
        casualties = Casualties(setup, ahead)
        if not fresh:
            casualties.end_round()
        reading = Reading(setup, ahead, casualties)
        blue, red = (_signs(reading, side) for side in SIDES)
        signs = {name: blue.get(name, 0) - red.get(name, 0) for name in blue | red} | _team_signs(setup)
        signs[HEAD_START] = 1
        signs["moves_first"] = (1 if state.first == "blue" else -1) * (fresh and setup.initiative)
        return Evidence(kind, signs, reading.decided["blue"], reading.decided["red"])

    def read_roll(self, event: Event) -> tuple[Hashable, Hashable]:
        result = {key: value for key, value in event.items() if key not in ("text", "rolls")}
        return tuple(event.get(key) for key in ("type", "piece", "target", "effect")), to_json(result)

    def attempt(self, game: Arena, state: ArenaState, action: ArenaAction) -> Attempt:
        if isinstance(action, End):
            return Attempt(f"{action.side.title()} {ENDINGS[state.phase]}.")
        fighter = game.setup.by_id[action.piece]
        here = state.pieces[fighter.number].at
        assert here
        if isinstance(action, Move):
            return Attempt(f"{fighter.label} breaks off and makes for {square_name(action.to)}.", (here, action.to))
        if isinstance(action, Shoot):
            target, gun = game.setup.by_id[action.target], game.setup.weapons[action.gun]
            there = state.pieces[target.number].at
            assert there
            return Attempt(f"{fighter.label} fires the {gun.name} at {target.label}.", (here, there))
        return Attempt(f"{fighter.label} acts.")


def _is_fresh(setup: Setup, state: ArenaState) -> bool:
    """Whether the round has yet to see a move."""
    if state.phase != "move":
        return state.phase == "deploy"
    team = zip(setup.team[state.first], state.pieces[setup.span[state.first]], strict=True)
    return state.turn == state.first and all(
        piece.steps >= steps_for_round(one, piece) for one, piece in team if piece.at
    )


def _between_rounds(state: ArenaState) -> ArenaState:
    """As the end of the round before, with no blow or shot to come, which is how the signs expect it."""
    pieces = tuple(replace(piece, shot=True) for piece in state.pieces)
    return replace(state, phase="shoot", round=state.round - 1, pieces=pieces)


def _once_both_have_moved(game: Arena, state: ArenaState) -> ArenaState:
    """Whatever movement is left is played by the computer. Shots that a side has passed up are spent."""
    setup, random = game.setup, Random(0)
    if state.phase == "shoot":
        first = first_to_shoot(setup, state.first)
        pieces = [
            replace(piece, shot=True) if one.side == first != state.turn else piece
            for one, piece in zip(setup.fighters, state.pieces, strict=True)
        ]
        return replace(state, pieces=tuple(pieces))
    while not state.outcome:
        for action in actions_in_style(game, state, EXPECTED_REPLY, random):
            if isinstance(action, End) and state.turn != state.first:
                return state
            state = game.apply(state, action, ScriptedDice([USUAL_ROLL])).state
    return state


def _foreseen(kind: str, share: float) -> Evidence:
    """A win that is there for the taking is not always taken, so its worth is fitted too."""
    return Evidence(kind, {"win_in_reach": 2 * share - 1})


def _signs(reading: Reading, side: Side) -> dict[str, float]:
    setup, state = reading.setup, reading.state
    signs = {name: -sign if name in BAD_SIGNS else sign for name, sign in reading.signs(side).items() if name != "blue"}
    ours, theirs = state.scores[side], state.scores[other(side)]
    if setup.round_limit:
        rounds_left = max(setup.round_limit - state.round, 0)
        leads = outcome_at_limit(setup, state.scores).winner == side
        signs["lead_near_limit"] = leads / (1 + rounds_left)
        if setup.mode == "flag":
            margin = (ours.ground - theirs.ground) / (3 * (1 + rounds_left))
            signs["ground_near_limit"] = tanh(max(margin, 0)) * leads * state.round / setup.round_limit
    if setup.orb_points:
        signs["points"] = min(ours.points / setup.orb_points, 1)
        signs["one_point_short"] = ours.points + 1 >= setup.orb_points
    elif setup.mode == "orbs":
        signs["banked"] = ours.banked / len(setup.orbs)
    return signs


def _team_signs(setup: Setup) -> dict[str, float]:
    blue, red = (_team(setup, side) for side in SIDES)
    return {name: max(min(log(blue[name] / red[name]), WIDEST_GAP), -WIDEST_GAP) for name in blue}


def _team(setup: Setup, side: Side) -> dict[str, float]:
    """Each is above zero. Damage is a share of the enemy's HP, so that it means the same under any tables."""
    team, foes = setup.team[side], setup.team[other(side)]
    pairs, health = [(one, foe) for one in team for foe in foes], sum(foe.hp for foe in foes) * len(foes) or 1
    shots = [
        max(shot_damage(one, gun, foe) * sqrt(min(gun.range / LONG_RANGE, 1)) for gun in one.guns)
        for one, foe in pairs
        if one.guns
    ]
    return {
        "guns": 0.03 + sum(shots) / health,
        "blows": 0.03 + sum([blow_damage(one, foe) for one, foe in pairs]) / health,
        "speed": 1 + sum([one.speed for one in team]),
    }
