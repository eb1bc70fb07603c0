"""Paperfield beside a real field: the dice, the turn wheel, the deposits and the town.

The state is the online game's own. A unit stands on a token box, which is its starting box or else one in the town,
so that the rules for cover, the deposit and victory apply as they are.
"""

from copy import copy

from msgspec.structs import replace

from games.paperfield.status_sheet import marks
from games.rules.basics import SIDES, Json, Side, Square
from games.rules.dice import Dice, Roll, ScriptedDice
from games.rules.errors import Illegal
from games.rules.paperfield import building, firing, turns, victory
from games.rules.paperfield.game import Paperfield
from games.rules.paperfield.position import Position, refuse
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.state import WHEEL, FieldState
from games.rules.paperfield.tables import CONSTRUCTION_DICE, COVER
from games.rules.protocol import Event, Outcome, Step
from games.rules.status_sheet import StatusSheet


class PaperfieldSheet(StatusSheet[FieldState]):
    state_type = FieldState
    mark_type = marks.FieldMark

    def __init__(self, game: Paperfield) -> None:
        super().__init__(game)
        self.setup = game.setup

    def start(self) -> FieldState:
        """It stays in the `deploy` phase until the players say who starts."""
        return replace(self._opening("blue", ScriptedDice(())).state, phase="deploy")

    def resolve(self, state: FieldState, mark: marks.FieldMark, dice: Dice) -> Step[FieldState]:
        if isinstance(mark, marks.Begin):
            refuse(None if state.phase == "deploy" else "The game has already begun.")
            return self._opening(mark.first, dice)
        refuse("Settle who starts first." if state.phase == "deploy" else None)
        position = Position(self.setup, state)
        match mark:
            case marks.Throw():
                refuse(turns.wheel_fault(state, mark.die))
                return turns.throw(position, mark.die, dice)
            case marks.Shoot() | marks.Demolish():
                return self._shoot(position, mark, dice)
            case marks.Destroy():
                return self._destroy(position, mark)
            case marks.Rebuild():
                return self._rebuild(position, position.own_unit(mark.piece))
            case marks.Town():
                return self._move(position, position.own_unit(mark.piece), mark.inside)
            case marks.End():
                # Only the players can see whether a shot that is left has a target.
                return turns.end(Position(self.setup, replace(state, shots=0)))

    def dice_name(self, mark: marks.FieldMark) -> str:
        """A turn's shots are the side's to share out, so the damage die does not depend on who fires, or at what."""
        match mark:
            case marks.Throw():
                return mark.die
            case marks.Shoot() | marks.Demolish():
                return "damage"
        return super().dice_name(mark)

    def outcome_on_scores(self, state: FieldState) -> Outcome:
        return victory.at_the_round_limit(Position(self.setup, state))

    def scenery(self) -> Json:
        scenery = self.game.scenery()
        kept = {key: scenery[key] for key in ("pieces", "structures", "dice", "round_limit")}
        return kept | {"construction_dice": CONSTRUCTION_DICE, "cover": COVER}

    def view(self, state: FieldState) -> Json:
        position = Position(self.setup, state)
        return {
            "begun": state.phase != "deploy",
            "turn": state.turn,
            "rolled": state.rolled,
            "ready": [die for die in WHEEL if not turns.wheel_fault(state, die)],
            "may_build": state.may_build,
            "rebuild_fault": _rebuild_fault(position),
            "steps": state.steps,
            "shots": state.shots,
            "jammed": [self.setup.units[number].id for number in state.jammed],
            "pieces": {unit.id: {"place": self._place(state, unit)} for unit in self.setup.units},
            "town": {side: {"held": position.in_town(side), "needed": self.setup.needed[side]} for side in SIDES},
        }

    def _opening(self, first: Side | None, dice: Dice) -> Step[FieldState]:
        deployed = copy(self.setup)
        deployed.first, deployed.deploys = first, False
        return turns.start(deployed, dice)

    def _place(self, state: FieldState, unit: Unit) -> str:
        if state.at[unit.number] is None:
            return "deposit"
        if unit.number in state.wrecked:
            return "wreck"
        return "town" if state.at[unit.number] in self.setup.field.town else "field"

    def _enemy(self, position: Position, piece: str) -> Unit:
        unit = self.setup.by_id.get(piece)
        if unit is None or unit not in position.enemies.values():
            raise Illegal("The target must be an enemy unit that is on the field.")
        return unit

    def _shoot(self, position: Position, mark: marks.Shoot | marks.Demolish, dice: Dice) -> Step[FieldState]:
        state, side = position.state, position.side
        unit = _on_the_field(position, mark.piece)
        refuse(None if state.shots else "There is no shot left. The firing die gives shots.")
        refuse(f"{unit.name} has jammed, and cannot fire again this turn." if unit.number in state.jammed else None)
        if isinstance(mark, marks.Shoot):
            victim = self._enemy(position, mark.target)
            name, own = victim.full_name, victim.kind.strength
            cover = COVER if mark.cover or self._place(state, victim) == "town" else 0
        else:
            kind = self.setup.kinds[mark.what]
            victim, name, own, cover = None, f"a {kind.name.lower()}", kind.strength, 0
        face = dice.roll(self.setup.tables.die("damage"), side)
        state, result, verdict = firing.spend_shot(state, unit, face, own, cover)
        text = f"{unit.full_name} fires at {name}. {verdict}."
        event = {"type": "shoot", "text": text, "rolls": [Roll(side, "damage", face)]}
        if result != "destroyed":
            return Step(state, [event])
        return _after_a_hit(position, firing.destroy(state, unit, None, victim, own), victim, event)

    def _destroy(self, position: Position, mark: marks.Destroy) -> Step[FieldState]:
        unit, victim = _on_the_field(position, mark.piece), self._enemy(position, mark.target)
        state = replace(position.state, shots=max(position.state.shots - 1, 0))
        state = firing.destroy(state, unit, None, victim, victim.kind.strength)
        event = {"type": "destroy", "text": f"{unit.full_name} destroys {victim.full_name}."}
        return _after_a_hit(position, state, victim, event)

    def _rebuild(self, position: Position, unit: Unit) -> Step[FieldState]:
        refuse(None if unit in position.deposit(unit.side) else f"{unit.name} is on the field, not in the deposit.")
        refuse(_rebuild_fault(position))
        state = replace(position.state, at=position.with_unit_on(unit, self._home(unit)), may_build=False)
        return Step(state, [{"type": "build", "text": f"{unit.side.title()} rebuilds {unit.name}."}])

    def _move(self, position: Position, unit: Unit, inside: bool) -> Step[FieldState]:
        town = self.setup.field.town
        if (position.box_of(unit) in town) == inside:
            raise Illegal(f"{unit.name} is {'already' if inside else 'not'} in the town.")
        room = sorted(town.difference(position.state.at))
        refuse("The town is full." if inside and not room else None)
        state = replace(position.state, at=position.with_unit_on(unit, room[0] if inside else self._home(unit)))
        events = [{"type": "town", "text": f"{unit.full_name} {'enters' if inside else 'leaves'} the town."}]
        if outcome := victory.conquest(self.setup, state):
            return victory.finish(state, events, outcome)
        return Step(state, events)

    def _home(self, unit: Unit) -> Square:
        box = self.setup.at[unit.number]
        assert box
        return box


def _on_the_field(position: Position, piece: str) -> Unit:
    unit = position.own_unit(piece)
    position.box_of(unit)
    return unit


def _rebuild_fault(position: Position) -> str | None:
    """If the construction dice were not rolled on the sheet, they were real ones, which the players have read."""
    rolled_here = "construction" in position.state.rolled
    timing = building.timing_fault(position.state) if rolled_here else None
    return building.deposit_fault(position, "unit") or timing


def _after_a_hit(before: Position, state: FieldState, victim: Unit | None, event: Event) -> Step[FieldState]:
    if victim and len(before.enemies) == 1:
        return victory.finish(state, [event], victory.elimination(before.side))
    return Step(state, [event])
