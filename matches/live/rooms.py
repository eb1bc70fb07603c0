"""The sockets that this worker holds for each match. Each is sent every revision in order, or else the whole match."""

import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec

from core.threads import in_thread, spawn
from games.rules.basics import to_json
from matches.broadcast import Attendance, Said, Update, wire
from matches.live.advice import Subscription
from matches.queries.payloads import own_orders, whole_update

logger = logging.getLogger(__name__)

MOST_UNSENT = 64
ATTENDANCE_SECONDS = 20


class Viewer:
    """One socket. Sending never waits, so a slow one holds up nobody else."""

    __slots__ = ("_advice", "_send", "_sending", "_unsent", "revision", "sides", "user", "wants_presence")

    def __init__(
        self, user: int | None, send: Callable[[Any], Awaitable[None]], wants_presence: bool, wants_advice: bool = False
    ) -> None:
        self.user = user
        self.wants_presence = wants_presence
        self.revision = -1
        self.sides: tuple[str, ...] = ()
        # Advice is queued even when the socket has stalled, since the next builds on it. There is one to a state.
        self._advice = Subscription(lambda message: self._queue(to_json(message))) if wants_advice else None
        self._send = send
        self._unsent: deque[str] = deque()
        self._sending = False

    @property
    def stalled(self) -> bool:
        return len(self._unsent) >= MOST_UNSENT

    def show(self, update: Update) -> None:
        user = self.user
        self.sides = () if user is None else _SIDES[update.blue_user == user, update.red_user == user]
        to_act = update.turn in self.sides
        legal = update.legal if to_act else "[]"
        you = f'"you":{to_json(self.sides)},' if update.whole else ""
        orders = to_json(own_orders(update.standing_orders, self.sides))
        self.revision = update.revision
        self._queue(f'{{"type":"state",{you}"standing_orders":{orders},"legal_actions":{legal},{update.body[1:]}')
        if self._advice:
            self._advice.follow(update.position if to_act else None)

    def tell(self, kind: str, /, **fields: Any) -> None:
        if not self.stalled:
            self._queue(to_json({"type": kind, **fields}))

    def _queue(self, text: str) -> None:
        self._unsent.append(text)
        if not self._sending:
            self._sending = True
            spawn(self._flush())

    async def _flush(self) -> None:
        # A socket that has gone fails in whatever way its server chooses. Its consumer tidies up.
        with suppress(Exception):
            while self._unsent:
                await self._send({"type": "websocket.send", "text": self._unsent.popleft()})
            self._sending = False


_SIDES = {(False, False): (), (True, False): ("blue",), (False, True): ("red",), (True, True): ("blue", "red")}


class Room:
    def __init__(self, match: int) -> None:
        self.match = match
        self.viewers: set[Viewer] = set()
        self._revision = 0
        self._fetching = False
        self._attendance: dict[str, tuple[Attendance, float]] = {}
        self._reported: Attendance | None = None

    def push(self, update: Update) -> None:
        self._revision = max(self._revision, update.revision)
        missed = False
        for viewer in self.viewers:
            if viewer.revision >= update.revision or viewer.stalled:
                continue
            if update.whole or (update.body and 0 <= viewer.revision == update.revision - 1):
                viewer.show(update)
            else:
                missed = True
        if missed:
            self.catch_up()

    def catch_up(self) -> None:
        if not self._fetching:
            self._fetching = True
            spawn(self._fetch())

    def hear(self, said: Said) -> None:
        for viewer in self.viewers:
            if viewer.user not in said.listeners:
                continue
            if said.message:
                viewer.tell("chat", message=said.message)
            else:
                viewer.tell("chat_changed")

    def report(self, even_if_unchanged: bool = False) -> None:
        sides = sorted({side for viewer in self.viewers for side in viewer.sides})
        here = Attendance(self.match, sides, sum(not viewer.sides for viewer in self.viewers))
        if even_if_unchanged or here != self._reported:
            wire.send([msgspec.structs.replace(here, newly_opened=self._reported is None)])
            self._reported = here

    def count(self, attendance: Attendance, worker: str) -> None:
        before = self.presence()
        now = time.monotonic()
        self._attendance = {name: seen for name, seen in self._attendance.items() if seen[1] > now}
        self._attendance[worker] = (attendance, now + 2.5 * ATTENDANCE_SECONDS)
        if attendance.newly_opened and worker != wire.worker:
            self.report(even_if_unchanged=True)
        if (presence := self.presence()) != before:
            for viewer in self.viewers:
                if viewer.wants_presence and viewer.revision >= 0:
                    viewer.tell("presence", **presence)

    def presence(self) -> dict[str, Any]:
        counts = [attendance for attendance, _ in self._attendance.values()]
        sides = sorted({side for count in counts for side in count.sides})
        return {"sides": sides, "spectators": sum(count.spectators for count in counts)}

    async def _fetch(self) -> None:
        try:
            while any(viewer.revision < self._revision and not viewer.stalled for viewer in self.viewers):
                update = await in_thread(whole_update, self.match)
                newcomers = [viewer for viewer in self.viewers if viewer.wants_presence and viewer.revision < 0]
                self.push(update)
                self.report()
                for viewer in newcomers:
                    viewer.tell("presence", **self.presence())
        except Exception:
            logger.exception("Match %s could not be read for its sockets.", self.match)
        finally:
            self._fetching = False


rooms: dict[int, Room] = {}


def enter(match: int, viewer: Viewer) -> None:
    room = rooms.get(match) or rooms.setdefault(match, Room(match))
    room.viewers.add(viewer)
    room.catch_up()


def depart(match: int, viewer: Viewer) -> None:
    room = rooms[match]
    room.viewers.discard(viewer)
    room.report()
    if not room.viewers:
        del rooms[match]
