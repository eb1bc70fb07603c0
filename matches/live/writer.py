"""Group commit: whatever moves arrive while one transaction is being saved share the next. There is no timer."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from core.refusals import Refusal
from core.threads import in_thread
from matches.play.commands import Command
from matches.play.referee import perform_together

LARGEST_BATCH = 200


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Command, asyncio.Future[Refusal | None]]] = []
        self._task: asyncio.Task[None] | None = None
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
                refusals = await in_thread(perform_together, commands, executor=self._thread)
                for (_, answer), refusal in zip(batch, refusals, strict=True):
                    if not answer.done():
                        answer.set_result(refusal)
        finally:
            self._task = None


writer = Writer()
