"""Decides what one command does to one match. It writes nothing."""

from copy import copy
from typing import Any

import msgspec
from msgspec import Struct

from core.refusals import Conflict, Forbidden, Refusal
from games.rules.basics import SIDES, Side, other, to_json
from games.rules.dice import CheckableDice, Roll, ScriptedDice
from games.rules.protocol import Action, Ending, Event
from matches.models import LogEntry, Match
from matches.play.commands import Act, CallTime, Command, Draw, FireAll, Resign, StandingOrder, Undo
from matches.play.store import Entry
from matches.queries.arrivals import excused_sides
from matches.queries.progress import Progress, abandoned
from matches.queries.setup_cache import cached_setup

NOT_LIVE = {
    Match.Status.FINISHED.value: ("game_over", "This match is over."),
    Match.Status.CANCELLED.value: ("cancelled", "This match was called off."),
}


class UndoPoint(Struct, array_like=True):
    """The state before a run of plain moves, and the steps in that run."""

    state: msgspec.Raw
    steps: list[int]


def judge(before: Progress, command: Command, now: int) -> "Verdict":
    """Apply the command to a copy of the match's progress, or raise the refusal that says why not."""
    sides = before.sides_of(command.user) if command.user is not None else []
    if command.user is not None and not sides:
        raise Forbidden("not_a_player", "You are watching this match, not playing in it.")
    if not before.live:
        raise Conflict(*NOT_LIVE.get(before.status, ("not_started", "This match has not started yet.")))
    verdict = Verdict(before, sides, now)
    verdict.apply(command)
    verdict.progress.revision += 1
    return verdict


class Verdict:
    """The match as a command leaves it, with the events and the log entry that the command made."""

    def __init__(self, before: Progress, sides: list[Side], now: int) -> None:
        self.progress = copy(before)
        self.setup = cached_setup(before.code)
        self.state: Any = self.setup.game.load(before.state)
        self.events: list[Event] = []
        self.entry: Entry | None = None
        self.ended_the_turn = False
        self._now = now
        self._sides = sides or list(self.setup.computers) or list(SIDES)
        # On a shared screen one user has both sides, and speaks for the one to act.
        self._side: Side = before.turn if before.turn in self._sides else self._sides[0]

    def apply(self, command: Command) -> None:
        if self.progress.deadline_ms is not None and self._now >= self.progress.deadline_ms:
            return self._run_out_of_time()
        match command:
            case Act():
                self._act(command)
            case FireAll():
                self._fire_first_shot(command)
            case StandingOrder():
                self._set_standing_order(command.fire)
            case Undo():
                self._undo(command)
            case Resign():
                self.play(Ending(self._side, "resign"))
            case Draw():
                self._draw(command.answer)
            case CallTime():
                self._claim(command)

    def _act(self, command: Act) -> None:
        self._require_current(command.seq)
        data = command.action
        action = self.setup.game.read_action({"side": self._side} | data if isinstance(data, dict) else data)
        if action.side not in self._sides:
            raise Forbidden("not_your_side", f"You play {self._side.title()}, and cannot act for the other side.")
        if isinstance(action, Ending) and action.type != "resign" and command.user is not None:
            raise Refusal("illegal", "Only the clock can call time, and a draw has to be offered and accepted.")
        self._play_by_hand(action)

    def _fire_first_shot(self, command: FireAll) -> None:
        self._require_current(command.seq)
        action = self.setup.book.best_shot(self.setup.game, self.state)
        if action is None or action.side not in self._sides:
            raise Refusal("no_shots", "You have no shots to fire just now.")
        self._play_by_hand(action)

    def _set_standing_order(self, fire: bool) -> None:
        if not self.setup.picks_shots:
            raise Refusal("no_standing_orders", f"{self.setup.book.name} has no standing order to fire.")
        orders = self.progress.standing_orders
        ordered = [side for side in SIDES if (fire if side in self._sides else side in orders)]
        self.progress.standing_orders = " ".join(ordered)

    def _play_by_hand(self, action: Action | Ending) -> None:
        """A player's own move declines a draw. A standing order's does not, since they may not have seen the offer."""
        if self.progress.draw_offer == other(action.side):
            self.progress.draw_offer = ""
        self.play(action)

    def play(self, action: Action | Ending) -> None:
        progress, before = self.progress, self.state
        dice = CheckableDice(self.setup.secret, self.setup.seeds, progress.dice_rolled)
        step = self.setup.game.apply(before, action, dice)
        if step.undoable and not dice.rolls:
            point = self._undo_point() if progress.undo else UndoPoint(msgspec.Raw(progress.state), [])
            point.steps.append(progress.seq + 1)
            progress.undo = to_json(point)
        else:
            progress.undo = ""
        self._advance(step.state, action.side, action, step.events, dice.rolls)
        if step.state.outcome or (step.state.turn, step.state.round) != (before.turn, before.round):
            self.ended_the_turn = True
            self._begin_turn(before.turn)

    def _undo(self, command: Undo) -> None:
        progress, game = self.progress, self.setup.game
        if command.seq is not None:
            self._require_current(command.seq)
        if not progress.undo or self._side != progress.turn:
            detail = (
                "There is nothing to undo. You can take back only your own plain moves in this phase, never a roll."
            )
            raise Refusal("nothing_to_undo", detail)
        point = self._undo_point()
        undone = point.steps.pop()
        state = game.load(bytes(point.state).decode())
        kept = LogEntry.objects.filter(match=progress.id, seq__in=point.steps).values_list("action", flat=True)
        for action in kept:
            state = game.apply(state, game.read_action(msgspec.json.decode(action)), ScriptedDice([])).state
        progress.undo = to_json(point) if point.steps else ""
        event = {"type": "undo", "text": f"{self._side.title()} takes back a move.", "undoes": undone}
        self._advance(state, self._side, {"type": "undo", "side": self._side}, [event], [], undone)

    def _draw(self, answer: str) -> None:
        offer = self.progress.draw_offer
        if offered := bool(offer) and other(offer) in self._sides:
            if answer != "decline":
                return self.play(Ending(other(offer), "draw"))
        elif answer != "offer":
            raise Conflict("no_draw_offer", "Your opponent has not offered a draw.")
        elif self.setup.computers:
            raise Refusal("draw_declined", "The computer declines, and plays on.")
        elif offer:
            raise Conflict("draw_offered", "You have already offered a draw.")
        self.progress.draw_offer = "" if offered else self._side

    def _claim(self, command: CallTime) -> None:
        if command.user is None or self._side == self.progress.turn or not abandoned(self.progress, self._now):
            raise Conflict("time_not_up", "Your opponent is not out of time.")
        self._run_out_of_time()

    def _run_out_of_time(self) -> None:
        progress = self.progress
        if progress.turn not in excused_sides(progress.id):
            return self.play(Ending(progress.turn, "timeout"))
        progress.status, progress.deadline_ms = Match.Status.CANCELLED.value, None
        progress.turn = progress.undo = progress.draw_offer = ""

    def _advance(
        self, state: Any, side: Side, action: object, events: list[Event], rolls: list[Roll], undoes: int | None = None
    ) -> None:
        progress = self.progress
        new_round = state.round != self.state.round
        self.state, self.events = state, events
        progress.seq += 1
        progress.state = self.setup.game.dump(state)
        progress.turn = self.setup.game.to_act(state) or ""
        progress.dice_rolled += len(rolls)
        progress.moved_ms = self._now
        if state.outcome:
            progress.status, progress.draw_offer = Match.Status.FINISHED.value, ""
        step = (to_json(action), to_json(rolls), to_json(events))
        checkpoint = progress.state if new_round else ""
        self.entry = Entry(progress.id, progress.seq, side, *step, undoes, self._now, checkpoint)

    def _begin_turn(self, mover: Side) -> None:
        progress = self.progress
        progress.turn_began_ms = self._now
        if progress.deadline_ms is None or not progress.turn:
            progress.deadline_ms = None
            return
        clock = self.setup.clock
        left = clock.after_turn(clock.running_ms(self._now, progress.deadline_ms))
        if progress.turn != mover:
            left, progress.waiting_ms = progress.waiting_ms, left
        progress.deadline_ms = clock.deadline(self._now, left)

    def _require_current(self, seq: int) -> None:
        if seq != self.progress.seq:
            detail = "The board has changed since you chose that, so it was not played."
            raise Conflict("stale", detail, seq=self.progress.seq)

    def _undo_point(self) -> UndoPoint:
        return msgspec.json.decode(self.progress.undo, type=UndoPoint)
