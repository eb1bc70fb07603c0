"""Paperfield behind the common protocol.

Every event has `type`, `text` and `side`. Squares are [x, y], and `rolls` is a list of {side, die, face}.

| type    | also has |
| ------- | -------- |
| first   | rolls (Blue's, then Red's); `side` starts, and is null for a tie |
| turn    | round; `side` is now to deploy or play |
| deposit | pieces: the wrecks taken off the field |
| place   | piece, from, to |
| roll    | die, rolls |
| build   | what (unit, tent, base, bridge), to, piece (null unless a unit) |
| move    | piece, from, to, path (both ends included) |
| shoot   | piece, from, to, what, target (a piece, or null), strength, result (destroyed, survived, jammed), rolls |
"""

from games.rules.basics import SIDES, Json
from games.rules.dice import Dice
from games.rules.errors import Illegal
from games.rules.paperfield import advice, building, firing, movement, turns, views
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Setup
from games.rules.paperfield.state import WHEEL, Build, End, FieldAction, FieldState, Move, Place, RollDie, Shoot
from games.rules.paperfield.tables import DICE
from games.rules.protocol import Action, Game, PieceTally, Step, Tally


class Paperfield(Game[FieldState]):
    state_type = FieldState
    action_type = FieldAction

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.dice = [setup.tables.die(name) for name in DICE]

    def start(self, dice: Dice) -> Step[FieldState]:
        return turns.start(self.setup, dice)

    def legal_actions(self, state: FieldState) -> list[Action]:
        if state.outcome:
            return []
        position = Position(self.setup, state)
        if state.phase == "deploy":
            return [*movement.placements(position), End(state.turn)]
        return [
            *(RollDie(state.turn, die) for die in WHEEL if not turns.roll_fault(position, die)),
            *building.builds(position),
            *movement.moves(position),
            *firing.shots(position),
            *([] if firing.duty_fault(position) else [End(state.turn)]),
        ]

    def resolve(self, state: FieldState, action: FieldAction, dice: Dice) -> Step[FieldState]:
        position = Position(self.setup, state)
        match action:
            case End():
                return turns.end(position)
            case Place() if state.phase == "deploy":
                return movement.place(position, action)
            case Place():
                raise Illegal("Deployment is over. Units now move with the movement die.")
            case _ if state.phase == "deploy":
                raise Illegal("The game has not begun. Place your units, then confirm them.")
            case RollDie():
                return turns.roll(position, action.die, dice)
            case Build():
                return building.build(position, action)
            case Move():
                return movement.move(position, action)
            case Shoot():
                return firing.shoot(position, action, dice)

    def scenery(self) -> Json:
        return views.scenery(self.setup)

    def view(self, state: FieldState) -> Json:
        return views.view(Position(self.setup, state))

    def advice(self, state: FieldState) -> Json:
        return advice.advise(Position(self.setup, state))

    def tally(self, state: FieldState) -> Tally:
        """Damage is the strength of all that a unit destroyed. Each unit that conquered the town has a capture."""
        conqueror = state.outcome.winner if state.outcome and state.outcome.reason == "conquest" else None
        pieces = [
            PieceTally(
                piece=unit.id,
                side=unit.side,
                name=unit.name,
                printed_name=unit.printed_name if unit.nickname else "",
                damage=score.damage,
                kills=score.kills,
                captures=int(unit.side == conqueror and box in self.setup.field.town),
            )
            for unit, score, box in zip(self.setup.units, state.scores, state.at, strict=True)
        ]
        return Tally({side: sum(piece.kills for piece in pieces if piece.side == side) for side in SIDES}, pieces)
