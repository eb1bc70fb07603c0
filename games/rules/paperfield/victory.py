"""F17 and F18: the ways to win."""

from msgspec.structs import replace

from games.rules.basics import SIDES, Side, other
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Setup
from games.rules.paperfield.state import FieldState
from games.rules.protocol import Event, Outcome, Step, game_over


def finish(state: FieldState, events: list[Event], outcome: Outcome) -> Step[FieldState]:
    return Step(replace(state, outcome=outcome), [*events, game_over(outcome)])


def conquest(setup: Setup, state: FieldState) -> Outcome | None:
    side, force = state.turn, setup.force[state.turn]
    # A side has no wrecks during its own turn.
    held = sum(state.at[unit.number] in setup.field.town for unit in force)
    if held < setup.needed[side]:
        return None
    text = f"{side.title()} conquers the town with {held} of {len(force)} units, and wins."
    return Outcome(side, "conquest", text, by_objective=True)


def elimination(winner: Side) -> Outcome:
    text = f"{other(winner).title()} has no unit left on the field. {winner.title()} wins."
    return Outcome(winner, "elimination", text, by_objective=True)


def at_the_round_limit(position: Position) -> Outcome:
    counts = {
        "in the town": {side: position.in_town(side) for side in SIDES},
        "on the field": {side: len(position.units[side]) for side in SIDES},
    }
    for where, units in counts.items():
        for side in SIDES:
            if units[side] > units[other(side)]:
                score = f"{units[side]} to {units[other(side)]}"
                text = f"The last round is over. {side.title()} wins with more units {where}, {score}."
                return Outcome(side, "round_limit", text)
    return Outcome("draw", "round_limit", "The last round is over, level in the town and on the field. It is a draw.")
