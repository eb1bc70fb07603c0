"""Group commit: whatever moves arrive while one transaction is being saved share the next. There is no timer."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core.refusals import Refusal, Unavailable
from matches.play.commands import Command
from matches.play.referee import perform_together

LARGEST_BATCH = 200


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Command, asyncio.Future[Refusal | None]]] = []
        self._task: asyncio.Task[None] | None = None
        # One thread, which keeps its connection open.
        self._thread = ThreadPoolExecutor(1, "match-writer")

    async def submit(self, command: Command) -> None:
        """Returns once the command is on disk, or raises its refusal."""
        answer: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        self._task = self._task or asyncio.create_task(self._drain())
        if refusal := await answer:
            raise refusal

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
                commands = [command for command, _ in batch]
                refusals = await asyncio.get_running_loop().run_in_executor(self._thread, _save, commands)
                for (_, answer), refusal in zip(batch, refusals, strict=True):
                    if not answer.done():
                        answer.set_result(refusal)
        finally:
            self._task = None


def _save(commands: list[Command]) -> list[Refusal | None]:
    refusals = perform_together(commands)
    if any(isinstance(refusal, Unavailable) for refusal in refusals):
        connection.close()
    return refusals


writer = Writer()
