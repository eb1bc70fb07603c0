"""Friendlies against the computer from a setup that the caller supplies: lessons, campaign bouts and playing on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from core.refusals import Conflict, Refusal
from games.rules.basics import SIDES, Json, Level, Side
from games.rules.record import Opening
from games.rules.registry import rulebook
from matches.clocks import NO_CLOCK
from matches.models import Match, Seat
from matches.queries.records import opening_at
from matches.services.caps import allow_new_match
from matches.services.seating import check_seed, save_and_announce
from matches.services.starting import begin
from teams.models import LONGEST_NAME, Team


@dataclass(frozen=True, kw_only=True)
class SetPosition:
    """Everything that such a match starts from. `kind`, `about` and `home` are saved on the match as they are."""

    game: str
    # As `Rulebook.compose` gives it, or as a record holds it.
    setup: Json
    kind: Match.Kind
    # A name is given a stand-in team, which has no owner, money or gear, and is in nobody's list of teams.
    teams: Mapping[Side, Team | str]
    # The person's side. The computer plays the other, at `level` unless it is given a team with a level of its own.
    side: Side = "blue"
    level: Level = "normal"
    opening: Opening | None = None
    # With none, today's.
    rules_version: int | None = None
    about: str = ""
    home: str = ""
    summary: Sequence[str] = ()
    options: Json = field(default_factory=dict)


@transaction.atomic
def start_from(user: User, position: SetPosition, seed: str = "") -> Match:
    """The match is live at once, with no stakes and no clock. The caller has checked who may field any team given."""
    book = rulebook(position.game)
    if position.level not in book.levels:
        raise Refusal("no_such_level", f"The computer's levels are: {', '.join(book.levels)}.")
    allow_new_match(user, solo=position.kind != Match.Kind.LESSON)
    match = Match.objects.create(
        game=position.game,
        kind=position.kind,
        about=position.about,
        home=position.home,
        staked=False,
        listed=False,
        options=position.options,
        summary=list(position.summary),
        clock=msgspec.to_builtins(NO_CLOCK),
        expires_at=timezone.now(),
    )
    seats = [_seat(match, side, user, position, check_seed(seed)) for side in SIDES]
    begin(match, seats, position.setup, position.rules_version or book.version, position.opening)
    return save_and_announce(match)


def play_on_from(user: User, match: Match, seq: int, side: Side, level: Level, home: str = "") -> Match:
    """A friendly from the position after step `seq` of a finished match. The caller has checked who may see it."""
    if match.status != Match.Status.FINISHED:
        raise Conflict("not_finished", "You can play on from a match only once it is over.")
    if not 0 <= seq <= match.seq:
        raise Refusal("no_such_step", f"This match has steps 0 to {match.seq}.")
    position = SetPosition(
        game=match.game,
        setup=match.setup.data,
        rules_version=match.setup.rules_version,
        opening=opening_at(match, seq),
        kind=Match.Kind.POSITION,
        teams={each: seat.team.name for each, seat in zip(SIDES, match.seats.all(), strict=True)},
        side=side,
        level=level,
        # The first match of the line, whose league decides who may watch.
        about=match.about if match.kind == Match.Kind.POSITION else match.code,
        home=home,
        summary=["Played on from a position"],
        options=match.options,
    )
    return start_from(user, position)


def start_again(user: User, match: Match) -> Match:
    """The same side from the same position, with fresh dice."""
    seats = dict(zip(SIDES, match.seats.select_related("team"), strict=True))
    side = next(side for side in SIDES if seats[side].user_id == user.pk)
    position = SetPosition(
        game=match.game,
        setup=match.setup.data,
        rules_version=match.setup.rules_version,
        opening=match.setup.read_opening(),
        kind=Match.Kind(match.kind),
        teams={side: seat.team for side, seat in seats.items()},
        side=side,
        about=match.about,
        home=match.home,
        summary=match.summary,
        options=match.options,
    )
    return start_from(user, position)


def _seat(match: Match, side: Side, user: User, position: SetPosition, seed: str) -> Seat:
    team, own = position.teams[side], side == position.side
    if isinstance(team, str):
        team = Team.objects.create(name=team[:LONGEST_NAME], game=match.game, computer="" if own else position.level)
    if own == bool(team.computer):
        raise ValueError("The person's team must not be the computer's, and the other team must be.")
    return Seat.objects.create(
        match=match, side=side, team=team, user=user if own else None, ready=True, seed=seed if own else ""
    )
