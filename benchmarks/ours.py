"""Real matches of The Arena on `paperworlds serve`: signed-in players, a full kit each, and a live clock."""

import asyncio
import subprocess
from random import Random
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection

from benchmarks.client import Server, Table, open_socket
from tests.support.site import Site

# A move is the most advanced of this many random ones, so that the sides meet, fight and shoot.
SAMPLE = 4
MOVES_A_PHASE = 7
# Starting any number of matches costs a new process.
FEWEST_STARTED = 12


class Seating(msgspec.Struct):
    """A match at its first step, with Blue's and Red's means of signing in."""

    match: str
    tokens: list[str]
    sessions: list[str]


class Message(msgspec.Struct):
    type: str
    seq: int = -1
    turn: str | None = None
    detail: str = ""
    legal_actions: msgspec.Raw = msgspec.Raw(b"[]")


class Choice(msgspec.Struct):
    type: str
    to: tuple[int, int] = (0, 0)


_message = msgspec.json.Decoder(Message)
_actions = msgspec.json.Decoder(list[msgspec.Raw])
_choice = msgspec.json.Decoder(Choice)


class ArenaTable(Table):
    def __init__(self, sockets: list[ClientConnection], seed: int) -> None:
        super().__init__(sockets)
        self._random = Random(seed)
        self._legal: Any = b"[]"
        self._moves_made = 0

    def next_move(self) -> str:
        actions = _actions.decode(self._legal)
        sample = [(_choice.decode(raw), raw) for raw in self._random.choices(actions, k=SAMPLE)]
        forward = -1 if self.mover else 1
        choice, raw = max(sample, key=lambda each: (each[0].type != "end", each[0].to[0] * forward))
        self._moves_made += 1
        if choice.type in ("end", "place") or (choice.type == "move" and self._moves_made >= MOVES_A_PHASE):
            raw, self._moves_made = msgspec.Raw(b'{"type":"end"}'), 0
        return f'{{"type":"action","seq":{self.seq},"action":{bytes(raw).decode()}}}'

    async def is_state(self, player: int, message: bytes) -> bool:
        state = _message.decode(message)
        if state.type == "error":
            raise RuntimeError(f"Paperworlds refused a move: {state.detail}")
        if state.type != "state" or state.seq != self.seq:
            return False
        self.over = state.turn is None
        if state.turn == ("blue", "red")[player]:
            self.mover, self._legal = player, state.legal_actions
        return True


class BrowserTable(ArenaTable):
    """Its players do not move until they have the paths and odds, as a page shows them."""

    _advised = (-1, -1)

    async def is_state(self, player: int, message: bytes) -> bool:
        if message.startswith(b'{"type":"advice"'):
            self._advised = (player, _message.decode(message).seq)
            return False
        return await super().is_state(player, message)

    async def settle(self) -> None:
        while not self.over and self._advised != (self.mover, self.seq):
            await self.is_state(self.mover, await self.sockets[self.mover].recv(decode=False))


class Paperworlds(Server):
    """Played by programs, which send a token and moves, and nothing else."""

    table_type = ArenaTable
    query = ""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._unplayed: dict[bool, list[Seating]] = {False: [], True: []}
        self._seated = 0

    async def tables(self, count: int, endless: bool = False) -> list[ArenaTable]:
        return [await self.sit_at(seating) for seating in await self.new_matches(count, endless)]

    async def new_matches(self, count: int, endless: bool = False) -> list[Seating]:
        """An `endless` match has no round limit."""
        await self.prepare(count, endless)
        return [self._unplayed[endless].pop() for _ in range(count)]

    async def prepare(self, count: int, endless: bool = False) -> None:
        unplayed = self._unplayed[endless]
        if len(unplayed) < count:
            arguments = max(count - len(unplayed), FEWEST_STARTED), {"round_limit": None} if endless else {}
            code = f"from benchmarks.new_matches import report; report{arguments}"
            unplayed += msgspec.json.decode(await asyncio.to_thread(self.site.shell, code), type=list[Seating])

    async def sit_at(self, seating: Seating) -> ArenaTable:
        self._seated += 1
        table = self.table_type([await self.connect(seating, player) for player in (0, 1)], self._seated)
        await asyncio.gather(table.see(0), table.see(1))
        await table.settle()
        return table

    async def connect(self, seating: Seating, player: int) -> ClientConnection:
        return await self.socket(f"matches/{seating.match}/{self.query}", self.headers(seating, player))

    def headers(self, seating: Seating, player: int) -> dict[str, str]:
        return {"Authorization": f"Token {seating.tokens[player]}"}

    async def socket(self, path: str, headers: dict[str, str]) -> ClientConnection:
        return await open_socket(f"ws://127.0.0.1:{self.site.port}/ws/{path}", headers)

    def state_bytes(self) -> int:
        """The mean size of a saved state."""
        sizes = "[len(state) for state in Match.objects.values_list('state', flat=True)]"
        return int(self.site.shell(f"sizes = {sizes}; print(sum(sizes) // len(sizes))"))

    def memory_mb(self) -> float:
        """Of the server and every process that it has started."""
        listing = subprocess.check_output(["ps", "-A", "-o", "pgid=", "-o", "rss="], text=True)
        rows = (map(int, line.split()) for line in listing.splitlines())
        return sum(size for group, size in rows if group == self.site.process.pid) / 1024


class Browsers(Paperworlds):
    """Played as the match page plays, with its login, its origin and its socket's address."""

    table_type = BrowserTable
    query = "?advice=1"

    def headers(self, seating: Seating, player: int) -> dict[str, str]:
        return {"Origin": self.site.url, "Cookie": f"sessionid={seating.sessions[player]}"}

    async def watch(self, seating: Seating) -> ClientConnection:
        return await self.socket(f"matches/{seating.match}/{self.query}", {"Origin": self.site.url})

    async def own_socket(self, seating: Seating, player: int) -> ClientConnection:
        """The second socket, which every page of a signed-in player keeps."""
        return await self.socket("me/", self.headers(seating, player))
