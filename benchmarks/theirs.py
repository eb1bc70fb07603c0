"""The peer: boardgame.io, spoken to in socket.io's framing."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection

from benchmarks.client import Server, Table, open_socket
from tests.support.services import MissingProgram, free_port
from tests.support.site import wait_until

FOLDER = Path(__file__).parent / "peer"
EVENT = "42/stand-in,"
PING, PONG = b"2", "3"


class Context(msgspec.Struct, rename="camel"):
    current_player: str


class State(msgspec.Struct):
    ctx: Context
    number: int = msgspec.field(name="_stateID")


class Push(msgspec.Struct, array_like=True):
    event: str
    match: str
    state: State


_update = msgspec.json.Decoder(Push)


class StandInTable(Table):
    def __init__(self, match: str, credentials: list[str], sockets: list[ClientConnection]) -> None:
        super().__init__(sockets)
        self._match, self._credentials = match, credentials

    def next_move(self) -> str:
        player = str(self.mover)
        args = [self.seq % 6, [self.seq % 21, self.seq % 13]]
        payload = {"type": "move", "args": args, "playerID": player, "credentials": self._credentials[self.mover]}
        event = ["update", {"type": "MAKE_MOVE", "payload": payload}, self.seq, self._match, player]
        return EVENT + msgspec.json.encode(event).decode()

    async def is_state(self, player: int, message: bytes) -> bool:
        if message == PING:
            await self.sockets[player].send(PONG)
        if not message.startswith(b'["update"', len(EVENT)):
            return False
        state = _update.decode(message[len(EVENT) :]).state
        self.mover = int(state.ctx.current_player)
        return state.number == self.seq


class Peer(Server):
    def __init__(self, port: int) -> None:
        self._address = f"127.0.0.1:{port}"
        self._lobby = httpx.Client(base_url=f"http://{self._address}/games", trust_env=False, timeout=60)

    async def tables(self, count: int) -> list[StandInTable]:
        return [await self._table() for _ in range(count)]

    def answers(self) -> bool:
        with suppress(httpx.TransportError):
            return self._lobby.get("stand-in").is_success
        return False

    async def _table(self) -> StandInTable:
        match = self._lobby.post("stand-in/create", json={"numPlayers": 2}).json()["matchID"]
        credentials, sockets = [], []
        for player in "01":
            joined = self._lobby.post(f"stand-in/{match}/join", json={"playerID": player, "playerName": player})
            credentials.append(joined.json()["playerCredentials"])
            socket = await open_socket(f"ws://{self._address}/socket.io/?EIO=4&transport=websocket")
            await socket.recv()
            await socket.send("40/stand-in,")
            await socket.recv()
            await socket.send(EVENT + json.dumps(["sync", match, player, credentials[-1], 2]))
            while b'["matchData"' not in await socket.recv(decode=False):
                pass
            sockets.append(socket)
        return StandInTable(match, credentials, sockets)


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise MissingProgram("Node.js and npm are missing. On Debian: apt-get install nodejs npm")
    npm = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.call(npm, cwd=FOLDER, stdout=subprocess.DEVNULL):
        raise MissingProgram("npm could not install boardgame.io, for the reason above.")


@contextmanager
def running(state_bytes: int, database_url: str) -> Iterator[Peer]:
    """With no `database_url` it keeps its matches in memory."""
    port = free_port()
    settings = {"PORT": str(port), "STATE_BYTES": str(state_bytes), "DATABASE_URL": database_url}
    environment = os.environ | settings | {"NODE_ENV": "production"}
    process = subprocess.Popen(["node", "server.js"], cwd=FOLDER, env=environment, stdout=subprocess.DEVNULL)
    try:
        peer = Peer(port)
        wait_until(peer.answers, "boardgame.io answers")
        yield peer
    finally:
        process.kill()
        process.wait()
