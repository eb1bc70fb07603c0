"""Real matches of The Arena on `paperworlds serve`: signed-in players, a full kit each, and the default settings."""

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
    def __init__(self, match: str, sockets: list[ClientConnection], seed: int) -> None:
        super().__init__(sockets)
        self.match = match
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


class Paperworlds(Server):
    def __init__(self, site: Site) -> None:
        self.site = site
        self.players = [site.player(), site.player()]
        self._made = 0

    async def tables(self, count: int, **options: Any) -> list[ArenaTable]:
        return [await self._table(options) for _ in range(count)]

    def new_match(self, options: dict[str, Any]) -> str:
        teams = []
        for player, roster in zip(self.players, ("marines", "zombies"), strict=True):
            team = player.team(roster=roster)
            kit = player.get(f"teams/{team['id']}/shop/")["kits"][0]["slug"]
            teams.append(player.post(f"teams/{team['id']}/purchases/", {"kit": kit}))
        return self.players[0].start_match(self.players[1], teams=teams, options=options)

    async def connect(self, match: str, player: int) -> ClientConnection:
        url = f"ws://127.0.0.1:{self.site.port}/ws/matches/{match}/"
        return await open_socket(url, self.players[player].headers)

    def state_bytes(self) -> int:
        """The mean size of a saved state."""
        sizes = "[len(state) for state in Match.objects.values_list('state', flat=True)]"
        return int(self.site.shell(f"sizes = {sizes}; print(sum(sizes) // len(sizes))"))

    def memory_mb(self) -> float:
        size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.site.process.pid)], text=True)
        return int(size) / 1024

    async def _table(self, options: dict[str, Any]) -> ArenaTable:
        match = await asyncio.to_thread(self.new_match, options)
        self._made += 1
        table = ArenaTable(match, [await self.connect(match, player) for player in (0, 1)], self._made)
        await asyncio.gather(table.see(0), table.see(1))
        return table
