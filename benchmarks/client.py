"""The one client that plays on both servers. They differ only in how a message is spelled."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from websockets.asyncio.client import ClientConnection, connect


async def open_socket(url: str, headers: dict[str, str] | None = None) -> ClientConnection:
    options: dict[str, Any] = {"compression": None, "ping_interval": None, "proxy": None, "open_timeout": 60}
    return await connect(url, additional_headers=headers, max_queue=None, **options)


class Table(ABC):
    """One match, with a socket for each player."""

    def __init__(self, sockets: Sequence[ClientConnection]) -> None:
        self.sockets = sockets
        self.seq = 0
        self.mover = 0
        self.over = False

    @abstractmethod
    def next_move(self) -> str: ...

    @abstractmethod
    async def is_state(self, player: int, message: bytes) -> bool:
        """Take in a message, and say whether it is the state at `seq`."""

    async def settle(self) -> None:  # noqa: B027
        """Wait for whatever else the next mover is due, once both players have seen the state."""

    async def see(self, player: int) -> None:
        while True:
            message = await self.sockets[player].recv(decode=False)
            if await self.is_state(player, message):
                return

    async def move(self) -> float:
        """Make one move. Returns the seconds until the opponent saw it."""
        mover, message = self.mover, self.next_move()
        self.seq += 1
        began = time.perf_counter()
        await self.sockets[mover].send(message)
        await self.see(1 - mover)
        took = time.perf_counter() - began
        await self.see(mover)
        await self.settle()
        return took

    async def play(self, moves: int, pause: float = 0) -> list[float]:
        times: list[float] = []
        while len(times) < moves and not self.over:
            if pause:
                await asyncio.sleep(pause)
            times.append(await self.move())
        return times

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


async def close_all(tables: Sequence[Table]) -> None:
    await asyncio.gather(*(table.close() for table in tables))


class Server(ABC):
    async def prepare(self, count: int) -> None:  # noqa: B027
        """Get ready for this many matches, if that is quicker done all at once."""

    @abstractmethod
    async def tables(self, count: int) -> Sequence[Table]:
        """New matches, with both players connected."""
