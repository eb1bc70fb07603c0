"""Arranging a game: its comments, the times that its players propose, and an organiser's nudge.

None of it changes the season, so it takes only the lock of the game's own arrangement.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Notice, User
from accounts.services.notices import notify
from core.caps import check_cap
from core.prose import clean_prose
from core.rate_limits import limit
from core.refusals import Conflict, Forbidden, Missing, Refusal
from leagues.access import is_organiser, require_organiser
from leagues.models import Arrangement, Comment, Entry, Fixture, ProposedTime, Season
from leagues.models.arranging import LONGEST_COMMENT
from leagues.queries.arranging import arrangement_key, own_side, plan_of, plans_of, require_party
from leagues.queries.holdups import holdup_of, holdups
from leagues.services.locking import require_running, reread
from leagues.services.results import require_unplayed
from matches.broadcast import announce_change
from matches.queries.blocks import has_blocked
from matches.services.blocks import require_not_blocking

MOST_PROPOSALS = 5
FURTHEST = timedelta(days=365)


def add_comment(user: User, fixture: Fixture, text: str) -> Comment:
    text = clean_prose(text, "A comment", LONGEST_COMMENT)
    with _arranging(user, fixture) as arrangement:
        others = _players(fixture.sides(), but=user)
        if own_side(user, fixture) and not is_organiser(user, fixture.season.league):
            for other in others:
                require_not_blocking(user, other.pk)
        limit("chat", user.pk)
        check_cap("comments", arrangement.comments.filter(author=user))
        readers = [other for other in others if not has_blocked(other.pk, user.pk)]
        _tell(readers, fixture, f"{user.username} commented on {fixture}", text)
        return arrangement.comments.create(author=user, text=text)


def delete_comment(user: User, fixture: Fixture, comment: int) -> None:
    with _arranging(user, fixture) as arrangement:
        found = arrangement.comments.filter(pk=comment).first()
        if found is None:
            raise Missing("not_found", "That comment is no longer there.")
        if found.author_id != user.pk and not is_organiser(user, fixture.season.league):
            raise Forbidden("not_your_comment", "Only its author or an organiser can delete a comment.")
        found.delete()
        Notice.objects.filter(kind=Notice.Kind.ARRANGING, about=fixture.pk, text=found.text).delete()


def propose_time(user: User, fixture: Fixture, at: datetime, zone: ZoneInfo | None = None) -> ProposedTime:
    """A time with no offset is read in `zone`, or else in the league's. The opponent's own time is thereby accepted."""
    league = fixture.season.league
    at = _instant(at, zone or league.zone)
    with _arranging(user, fixture) as arrangement:
        mine = require_player(user, fixture)
        _check_time(fixture, at)
        if same := arrangement.times.filter(at=at).first():
            return same if same.accepted or same.team_id == mine.team_id else accept_time(user, fixture, same.pk)
        own = arrangement.times.filter(team=mine.team_id, accepted=False)
        own.filter(at__lte=timezone.now()).delete()
        if own.count() >= MOST_PROPOSALS:
            raise Conflict("too_many_times", f"You may propose {MOST_PROPOSALS} times at once. Withdraw one first.")
        limit("chat", user.pk)
        _tell(_players(fixture.sides(), but=user), fixture, f"{mine} proposes a time", _when(fixture, at))
        return arrangement.times.create(team=mine.team, at=at)


def accept_time(user: User, fixture: Fixture, time: int) -> ProposedTime:
    """It takes the place of every other proposal, and of any time that was agreed before."""
    with _arranging(user, fixture) as arrangement:
        mine, found = require_player(user, fixture), _find_time(arrangement, time)
        if found.accepted:
            return found
        if found.team_id == mine.team_id:
            raise Forbidden("your_own_time", "You proposed that time, so it is your opponent's to accept.")
        _check_time(fixture, found.at)
        arrangement.times.exclude(pk=found.pk).delete()
        found.accepted = True
        found.save(update_fields=["accepted"])
        _tell(_players(fixture.sides(), but=user), fixture, f"{mine} accepts your time", _when(fixture, found.at))
        return found


def drop_time(user: User, fixture: Fixture, time: int, *, accepted: bool | None = None) -> None:
    """Withdraw, turn down or call off a time. With `accepted`, only if that is still how it stands."""
    with _arranging(user, fixture) as arrangement:
        mine, found = require_player(user, fixture), _find_time(arrangement, time)
        if accepted not in (None, found.accepted):
            raise Conflict("time_accepted", "That time has just been accepted, so nothing was changed.")
        found.delete()
        if found.accepted:
            news = f"{mine} calls off the agreed time"
        else:
            news = f"{mine} withdraws a time" if found.team_id == mine.team_id else f"{mine} cannot make your time"
        _tell(_players(fixture.sides(), but=user), fixture, news, _when(fixture, found.at))


def nudge(user: User, fixture: Fixture) -> list[Entry]:
    """Remind whichever players the game is waiting for, and say which."""
    league = fixture.season.league
    require_organiser(user, league)
    with _arranging(user, fixture) as arrangement:
        require_unplayed(fixture.season, fixture)
        holdup = holdup_of(fixture)
        late = [] if fixture.outcome else within_reach(holdup.waiting_on, user)
        if not late:
            raise Conflict("nobody_late", f"{fixture} is not waiting for any other player.")
        if not plan_of(fixture).may_nudge:
            raise Conflict("just_nudged", f"{fixture} has had a nudge in the last 12 hours.")
        arrangement.nudged_at, arrangement.nudged_teams = timezone.now(), [entry.team_id for entry in late]
        arrangement.save(update_fields=["nudged_at", "nudged_teams"])
        deadline = fixture.round and fixture.round.deadline
        due = f" Its deadline is {league.local_time(deadline)}." if deadline else ""
        text = f"{user.username} asks you to see to this game in {league}.{due}"
        _tell(_players(late, but=user), fixture, f"{fixture} is waiting for you", text, Notice.Kind.NUDGE)
        return late


def nudge_everyone(user: User, season: Season) -> list[Entry]:
    """Each holdup with no agreed time ahead, in a transaction of its own so that no move waits for them all."""
    require_organiser(user, season.league)
    require_running(season)
    late = [holdup.fixture for holdup in holdups(season) if within_reach(holdup.waiting_on, user)]
    plans = plans_of(late)
    nudged = []
    for fixture in late:
        if not plans[fixture.pk].is_ahead:
            with suppress(Conflict):
                nudged += nudge(user, fixture)
    if not nudged:
        raise Conflict("nobody_late", "Every late player has agreed a time, or has had a nudge in the last 12 hours.")
    return list(dict.fromkeys(nudged))


def within_reach(entries: Iterable[Entry], organiser: User) -> list[Entry]:
    """Those with a player to nudge."""
    return [entry for entry in entries if entry.team.owner_id not in (None, organiser.pk) and not entry.team.computer]


@contextmanager
def _arranging(user: User, fixture: Fixture) -> Iterator[Arrangement]:
    """One transaction under the arrangement's lock. The pages of both players are brought up to date afterwards."""
    with transaction.atomic():
        require_party(user, reread(fixture))
        if not (fixture.blue and fixture.red):
            raise Conflict("not_to_play", "This game does not have both its teams.")
        season, round_number, one, other = arrangement_key(fixture)
        arrangement, _ = Arrangement.objects.select_for_update(no_key=True).get_or_create(
            season_id=season, round_number=round_number, one_id=one, other_id=other
        )
        yield arrangement
        arrangement.revision += 1
        arrangement.save(update_fields=["revision"])
        players = [f"player:{entry.team.owner_id}" for entry in fixture.sides() if entry.team.owner_id]
        announce_change(f"fixture:{fixture.pk}", *players)


def require_player(user: User, fixture: Fixture) -> Entry:
    mine = own_side(user, fixture)
    if mine is None:
        raise Forbidden("not_your_game", "Only its two players can settle a time for this game.")
    require_unplayed(fixture.season, fixture)
    if not all(entry.team.owner_id and not entry.team.computer for entry in fixture.sides()):
        raise Conflict("no_other_player", "Your opponent has no player here who could accept a time.")
    return mine


def _find_time(arrangement: Arrangement, time: int) -> ProposedTime:
    if found := arrangement.times.filter(pk=time).first():
        return found
    raise Missing("not_found", "That time is no longer on offer, so nothing was changed.")


def _instant(at: datetime, zone: ZoneInfo) -> datetime:
    """To the minute, in UTC. Of a time that the clocks go through twice, the first."""
    if abs(at.year - timezone.now().year) > 1:
        raise Refusal("bad_time", "A time must be in the future, and within a year.")
    at = at.replace(second=0, microsecond=0)
    if timezone.is_aware(at):
        return at.astimezone(UTC)
    instant = at.replace(tzinfo=zone).astimezone(UTC)
    if instant.astimezone(zone).replace(tzinfo=None) != at:
        raise Refusal("bad_time", f"The clocks in {zone.key} skip {at:%H:%M} on that day. Choose another time.")
    return instant


def _check_time(fixture: Fixture, at: datetime) -> None:
    if not timezone.now() < at < timezone.now() + FURTHEST:
        raise Refusal("bad_time", "A time must be in the future, and within a year.")
    season, round = fixture.season, fixture.round
    forfeits = season.at_deadline == Season.AtDeadline.FORFEIT
    if forfeits and round and round.deadline and not round.overdue and at >= round.deadline:
        deadline = season.league.local_time(round.deadline)
        detail = f"By then the game would be forfeited, as it is due {deadline}. An organiser can move the deadline."
        raise Refusal("after_deadline", detail)


def _players(entries: Iterable[Entry], but: User) -> list[User]:
    return [entry.team.owner for entry in entries if entry.team.owner and entry.team.owner != but]


def _when(fixture: Fixture, at: datetime) -> str:
    league = fixture.season.league
    return f"{league.local_time(at)}, for {fixture} in {league}."


def _tell(
    readers: list[User], fixture: Fixture, title: str, text: str, kind: Notice.Kind = Notice.Kind.ARRANGING
) -> None:
    path = reverse("leagues:fixture", args=[fixture.season.league_id, fixture.pk])
    notify(readers, kind, about=fixture.pk, title=title, text=text, path=path)
