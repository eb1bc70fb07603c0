"""The Arena behind the protocol: which rule answers which action."""

from collections.abc import Sequence

from games.rules.arena import deployment, movement, objectives, rounds, shooting, views
from games.rules.arena.advice import advise
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaAction, ArenaState, End, Give, Move, Phase, Piece, Place, Score, Shoot, Take
from games.rules.basics import SIDES, Json
from games.rules.dice import D6, Dice
from games.rules.errors import Illegal
from games.rules.protocol import Action, Game, PieceTally, Step, Tally

PHASE_OF: dict[type, Phase] = {Place: "deploy", Move: "move", Give: "move", Take: "move", Shoot: "shoot"}
PHASE_NAMES: dict[Phase, str] = {"deploy": "deployment", "move": "the movement phase", "shoot": "the shooting phase"}


class Arena(Game[ArenaState]):
    state_type = ArenaState
    action_type = ArenaAction
    dice = (D6,)

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def start(self, dice: Dice) -> Step[ArenaState]:
        setup = self.setup
        position = deployment.default_position(setup) if setup.position is None else setup.position
        pieces = [Piece(at, fighter.hp if at else 0, 0) for fighter, at in zip(setup.fighters, position, strict=True)]
        scores = {side: Score() for side in SIDES}
        state = ArenaState(turn="blue", phase="deploy", pieces=tuple(pieces), orbs=setup.orbs, scores=scores)
        play = Play(setup, state, dice)
        if setup.position is None:
            rounds.begin_phase(play, "deploy", "blue")
        else:
            rounds.begin_round(play)
        return play.step(plain=False)

    def legal_actions(self, state: ArenaState) -> Sequence[Action]:
        setup = self.setup
        actions: list[Action] = []
        if state.outcome:
            return actions
        if state.phase == "move":
            for moves in movement.legal_moves(setup, state):
                actions += moves
            actions += objectives.legal_gives(setup, state)
            actions += objectives.legal_takes(setup, state)
        elif state.phase == "shoot":
            actions += shooting.legal_shots(setup, state.pieces, state.turn)
        else:
            actions += deployment.legal_places(setup, state)
        actions.append(End(state.turn))
        return actions

    def resolve(self, state: ArenaState, action: ArenaAction, dice: Dice) -> Step[ArenaState]:
        play = Play(self.setup, state, dice)
        if isinstance(action, End):
            rounds.end_phase(play)
            return play.step(plain=False)
        fighter = self._actor(state, action)
        match action:
            case Move():
                movement.move(play, state, fighter, action.to)
            case Place():
                deployment.place(play, state, fighter, action.to)
            case Give():
                objectives.give(play, state, fighter, self._fighter(action.target))
            case Take():
                objectives.take(play, state, fighter)
            case Shoot():
                shooting.shoot(play, state, fighter, self._fighter(action.target), action.gun)
                if not play.outcome and not rounds.has_shots(play, state.turn):
                    rounds.end_phase(play)
        return play.step(plain=not isinstance(action, Shoot))

    def scenery(self) -> Json:
        return dict(views.scenery(self.setup))

    def view(self, state: ArenaState) -> Json:
        return dict(views.view(self.setup, state))

    def advice(self, state: ArenaState) -> Json:
        return dict(advise(self.setup, state))

    def advice_to_send(self, state: ArenaState) -> Json:
        return dict(advise(self.setup, state, encoded=True))

    def tally(self, state: ArenaState) -> Tally:
        pieces = [
            PieceTally(
                piece=fighter.id,
                side=fighter.side,
                name=fighter.nickname or fighter.name,
                printed_name=fighter.printed_name if fighter.nickname else "",
                damage=piece.damage,
                kills=piece.kills,
                captures=piece.captures,
            )
            for fighter, piece in zip(self.setup.fighters, state.pieces, strict=True)
        ]
        return Tally({side: state.scores[side].kills for side in SIDES}, pieces)

    def _fighter(self, piece: str) -> Fighter:
        if piece not in self.setup.by_id:
            raise Illegal("There is no such counter in this game.")
        return self.setup.by_id[piece]

    def _actor(self, state: ArenaState, action: Place | Move | Give | Take | Shoot) -> Fighter:
        phase = PHASE_OF[type(action)]
        if phase != state.phase:
            raise Illegal(f"That belongs to {PHASE_NAMES[phase]}, and this is {PHASE_NAMES[state.phase]}.")
        fighter = self._fighter(action.piece)
        if fighter.side != action.side:
            raise Illegal(f"{fighter.name} is one of {fighter.side.title()}'s counters.")
        if not state.pieces[fighter.number].at:
            raise Illegal(views.off_board(state, fighter))
        return fighter
