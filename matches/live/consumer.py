"""`/ws/matches/{id}/`. docs/api.md lists the messages."""

import logging
import time
from contextlib import suppress

import msgspec
from channels.exceptions import StopConsumer
from django.conf import settings
from django.db import DatabaseError, InterfaceError
from msgspec import Struct

from accounts.models import User
from core.rate_limits import limit
from core.refusals import Forbidden, Missing, Refusal, TooLarge
from core.shortages import database_refusal
from core.threads import in_thread
from games.rules.basics import Json, to_json
from matches.live import audience, rooms
from matches.live.admission import admit, headers_of
from matches.live.sockets import LightConsumer
from matches.live.writer import writer
from matches.models import Match
from matches.play.commands import Act, Undo
from matches.queries.payloads import advice_for
from matches.services import chat

logger = logging.getLogger(__name__)

MOST_CHARACTERS = 4096


class ActionMessage(Struct, tag="action"):
    seq: int
    action: Json


class UndoMessage(Struct, tag="undo"):
    seq: int | None = None


class AdviceMessage(Struct, tag="advice"):
    pass


class ChatMessage(Struct, tag="chat"):
    text: str


class PingMessage(Struct, tag="ping"):
    pass


Message = ActionMessage | UndoMessage | AdviceMessage | ChatMessage | PingMessage
_decoder = msgspec.json.Decoder(Message)


class MatchConsumer(LightConsumer):
    match: int
    viewer: rooms.Viewer
    _shut_out = False

    def depart(self) -> None:
        if hasattr(self, "viewer"):
            audience.depart(self.match, self._admit_again)
            rooms.depart(self.match, self.viewer)

    async def connect(self) -> None:
        try:
            self.match, user = await self._admit()
        except (Refusal, DatabaseError, InterfaceError):
            return await self.close()
        await self.accept()
        headers = headers_of(self.scope)
        # A program hears only answers and changes, unless it asks who else is here. A page always wants to know.
        is_page = "origin" in headers and "authorization" not in headers
        asked = self.scope["query_string"].split(b"&")
        self.viewer = rooms.Viewer(
            user, self.base_send, wants_presence=is_page or b"presence=1" in asked, wants_advice=b"advice=1" in asked
        )
        rooms.enter(self.match, self.viewer)
        audience.enter(self.match, self._admit_again)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            limit("action", self.viewer.user or (self.scope.get("client") or ["unknown"])[0])
            if self.viewer.user is not None and time.monotonic() >= self._trusted_until:
                await self._admit_again()
            if self._shut_out:
                raise StopConsumer
            await self._answer(_read(text_data or bytes_data or ""))
        except Refusal as refusal:
            self._refuse(refusal)
        except (DatabaseError, InterfaceError):
            logger.exception("The database failed a socket of match %s.", self.match)
            self._refuse(database_refusal())

    async def _admit(self) -> tuple[int, int | None]:
        admitted = await in_thread(admit, self.scope["url_route"]["kwargs"]["code"], headers_of(self.scope))
        self._trusted_until = time.monotonic() + settings.SOCKET_TRUSTED_SECONDS
        return admitted

    async def _admit_again(self) -> None:
        """Close the socket if its login has ended, or if its user may no longer watch."""
        try:
            if await self._admit() != (self.match, self.viewer.user):
                await self._turn_away()
        except Missing as refusal:
            await self._turn_away(to_json({"type": "error", "code": refusal.code, "detail": refusal.detail}))
        except Refusal:
            await self._turn_away()

    async def _turn_away(self, last_words: str = "") -> None:
        if self._shut_out:
            return
        self._shut_out = True
        # It may have gone while it was being checked, and then fails in whatever way its server chooses.
        with suppress(Exception):
            if last_words:
                await self.send(last_words)
            await self.close()

    def _refuse(self, refusal: Refusal) -> None:
        self.viewer.tell("error", code=refusal.code, detail=refusal.detail, **refusal.extra)

    async def _answer(self, message: Message) -> None:
        match message:
            case ActionMessage():
                await writer.submit(Act(self.match, self._player(), message.seq, message.action))
            case UndoMessage():
                await writer.submit(Undo(self.match, self._player(), message.seq))
            case AdviceMessage():
                self.viewer.tell("advice", **await in_thread(_advice, self.match))
            case ChatMessage():
                await in_thread(_say, self._player(), self.match, message.text)
            case PingMessage():
                self.viewer.tell("pong", revision=self.viewer.revision)

    def _player(self) -> int:
        if self.viewer.user is None:
            raise Forbidden("not_a_player", "You are watching this match. Sign in as one of its players to play.")
        return self.viewer.user


def _read(data: str | bytes) -> Message:
    if len(data) > MOST_CHARACTERS:
        raise TooLarge(f"A message may have {MOST_CHARACTERS} characters at most.")
    try:
        return _decoder.decode(data)
    except RecursionError:
        raise Refusal("too_deep", "That message is nested too deeply.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("malformed", f"That message is not well formed. {str(error)[:200]}.") from None


def _advice(match: int) -> Json:
    return advice_for(Match.objects.get(pk=match))


def _say(user: int, match: int, text: str) -> None:
    chat.say(User.objects.get(pk=user), match, text)
