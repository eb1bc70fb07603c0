"""The fixtures, reports and announcements that wait for a player, and the decisions that wait for an organiser."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from core.markdown import to_plain_text
from leagues.access import own_leagues
from leagues.models import Entry, Fixture, Report, Round, Season
from leagues.queries.arranging import Plan, last_comments, plans_of
from leagues.queries.in_play import rounds_in_play
from leagues.queries.notices import unread_announcements
from leagues.services.reports import other_sentence, report_sentence
from paperworlds.queries.todo.item import Item, Press

# The running seasons of the player's leagues, by id.
Seasons = Mapping[int, Season]


def league_items(user: User) -> Iterator[Item]:
    yield from _announcements(user)
    running = Season.objects.filter(league__in=own_leagues(user).values("pk")).exclude(stage=Season.Stage.FINISHED)
    organises = Exists(user.organised_leagues.filter(pk=OuterRef("league")))
    seasons = running.select_related("league").annotate(organises=organises).in_bulk()
    if not seasons:
        return
    organised = {pk: season for pk, season in seasons.items() if season.organises}
    yield from _fixtures(user, seasons)
    yield from _reports(user, seasons, organised)
    if organised:
        yield from _approvals(organised)
        yield from _pairings(organised)
        yield from _overdue(organised)


def _fixtures(user: User, seasons: Seasons) -> Iterator[Item]:
    """Those whose round has come. A season in which there are none shows its next, which is not owed yet."""
    in_play = rounds_in_play(*seasons.values())
    own = Fixture.objects.unplayed().filter(Q(blue__team__owner=user) | Q(red__team__owner=user), season__in=seasons)
    fixtures = own.for_display().prefetch_related("match__seats")
    to_play = [fixture for fixture in fixtures if fixture.state in ("to_play", "preparing")]
    plans, shown = plans_of(to_play), set()
    comments = last_comments(plans.values(), user)
    for fixture in to_play:
        fixture.season, plan = seasons[fixture.season_id], plans[fixture.pk]
        item = _fixture(user, fixture, plan, too_early=fixture.round is not None and fixture.round not in in_play)
        comment = comments.get(plan.arrangement)
        if comment and comment.author_id != user.pk:
            item = item._replace(comment=f"{comment.author}: {comment.text}")
        yield from _proposals(user, fixture, plan)
        if item.owed or item.at or item.comment or fixture.season_id not in shown:
            shown.add(fixture.season_id)
            yield item


def _fixture(user: User, fixture: Fixture, plan: Plan, too_early: bool) -> Item:
    league, round = fixture.season.league, fixture.round
    mine, rival = _sides(user, fixture)
    page = reverse("leagues:fixture", args=[league.pk, fixture.pk])
    seats = list(fixture.match.seats.all()) if fixture.match and fixture.match.waiting else []
    is_ready = any(seat.ready and seat.team_id == mine.team_id for seat in seats)
    nudged = mine.team_id in plan.nudged_teams
    if fixture.online:
        play = Press("Go to the match" if seats else "Play", reverse("leagues:play", args=[league.pk, fixture.pk]), {})
        presses: tuple[Press, ...] = (play, Press("Arrange", page))
    else:
        presses = (Press("Report the result", f"{page}#result"),)
    return Item(
        "fixture",
        f"You are ready, and wait for {rival}" if is_ready else f"Play {rival}",
        page,
        league.game,
        presses,
        detail=round.name if round else "A challenge",
        league=league,
        due=round.deadline if round else None,
        at=plan.agreed.at if plan.agreed else None,
        nudged=nudged and not is_ready,
        owed=not is_ready and (not too_early or nudged or bool(seats)),
        ids={"fixture": fixture.pk},
    )


def _proposals(user: User, fixture: Fixture, plan: Plan) -> Iterator[Item]:
    league, (_, rival) = fixture.season.league, _sides(user, fixture)
    times = [time for time in plan.proposed if time.team_id == rival.team_id]
    if not times:
        return
    first, page = times[0], reverse("leagues:fixture", args=[league.pk, fixture.pk])
    accept = Press("Accept", page, {"do": "accept_time", "time": first.pk})
    yield Item(
        "proposed_time",
        f"{rival} proposes a time" if len(times) == 1 else f"{rival} proposes {len(times)} times",
        page,
        league.game,
        (accept, Press("Propose another" if len(times) == 1 else "See them all", page)),
        detail=fixture.round.name if fixture.round else "A challenge",
        league=league,
        at=first.at,
        ids={"fixture": fixture.pk, "time": first.pk},
    )


def _sides(user: User, fixture: Fixture) -> tuple[Entry, Entry]:
    """The player's own first."""
    blue, red = fixture.sides()
    return (blue, red) if blue.team.owner_id == user.pk else (red, blue)


def _reports(user: User, seasons: Seasons, organised: Seasons) -> Iterator[Item]:
    concerning = Q(blue__team__owner=user) | Q(red__team__owner=user) | Q(season__in=organised)
    reports = Report.objects.filter(concerning, season__in=seasons)
    for report in reports.select_related("blue__team", "red__team", "reporter__team"):
        report.season, confirmer = seasons[report.season_id], report.opponent.team.owner_id
        is_organiser = report.season_id in organised
        if report.disputed:
            if is_organiser:
                yield _dispute(report)
            elif report.reporter.team.owner_id == user.pk:
                yield _own_dispute(report)
        elif confirmer == user.pk or (confirmer is None and is_organiser):
            yield _confirmation(report, own=confirmer == user.pk)


def _confirmation(report: Report, own: bool) -> Item:
    league = report.season.league
    page = _page_of(report, "detail" if own else "desk")
    confirm = Press("Confirm", reverse("leagues:answer_report", args=[league.pk, report.pk]), {"do": "confirm"})
    dispute = Press("That is wrong", f"{reverse('leagues:dispute', args=[league.pk, report.pk])}?next=/")
    return Item(
        "confirm_result",
        f"{report.reporter} reports that {report_sentence(report)}",
        page,
        league.game,
        (confirm, dispute if own else Press("Open", page)),
        league=league,
        ids={"report": report.pk},
    )


def _dispute(report: Report) -> Item:
    league, page = report.season.league, _page_of(report, "desk")
    answer = reverse("leagues:answer_report", args=[league.pk, report.pk])
    presses = [Press(f"Side with {report.reporter}", answer, {"do": "confirm"}), Press("Open", page)]
    says = [f"{report.reporter} says that {report_sentence(report)}."]
    if report.other_winner:
        presses.insert(1, Press(f"Side with {report.opponent}", answer, {"do": "accept_other"}))
        says.append(f"{report.opponent} says that {other_sentence(report)}.")
    if report.dispute_reason:
        says.append(f"“{report.dispute_reason}”")
    title = f"{report.opponent} disputes the result of {report}"
    return Item("dispute", title, page, league.game, tuple(presses), " ".join(says), league, ids={"report": report.pk})


def _own_dispute(report: Report) -> Item:
    """Its reporter may give way, but owes nothing, since standing by the report leaves it to the organisers."""
    league, page = report.season.league, _page_of(report, "detail")
    presses, says = [Press("Open", page)], []
    if report.other_winner:
        answer = reverse("leagues:answer_report", args=[league.pk, report.pk])
        presses.insert(0, Press("Accept their score", answer, {"do": "accept_other"}))
        says.append(f"They say that {other_sentence(report)}.")
    if report.dispute_reason:
        says.append(f"“{report.dispute_reason}”")
    title = f"{report.opponent} disputes your report that {report_sentence(report)}"
    return Item(
        "dispute",
        title,
        page,
        league.game,
        tuple(presses),
        " ".join(says),
        league,
        owed=False,
        ids={"report": report.pk},
    )


def _page_of(report: Report, otherwise: str) -> str:
    league = report.season.league_id
    if report.fixture_id:
        return reverse("leagues:fixture", args=[league, report.fixture_id])
    return reverse(f"leagues:{otherwise}", args=[league])


def _announcements(user: User) -> Iterator[Item]:
    """One line for each league, however many it has made."""
    unread = unread_announcements(user).select_related("league").order_by("league", "-pk")
    for league, made in groupby(unread, lambda announcement: announcement.league):
        newest, *older = made
        page = f"{reverse('leagues:announcements', args=[league.pk])}#announcement-{newest.pk}"
        mark_read = reverse("leagues:read_announcement", args=[league.pk, newest.pk])
        read = Press("Read them" if older else "Read it", mark_read, {"next": page})
        yield Item(
            "announcement",
            f"{len(older) + 1} announcements" if older else "An announcement",
            page,
            league.game,
            (read,) if older else (read, Press("Got it", mark_read, {})),
            league=league,
            comment=to_plain_text(newest.text, with_addresses=False),
            ids={"announcement": newest.pk},
        )


def _approvals(organised: Seasons) -> Iterator[Item]:
    """A reserve waits for a place to fall free, which is nothing that an organiser owes."""
    taking = [pk for pk, season in organised.items() if season.takes_entries]
    waiting = Entry.objects.filter(season__in=taking, status=Entry.Status.PENDING, left_mark=None)
    for entry in waiting.select_related("team__owner"):
        league = organised[entry.season_id].league
        desk, vet = reverse("leagues:desk", args=[league.pk]), reverse("leagues:vet", args=[league.pk, entry.pk])
        presses = (Press("Approve", vet, {"do": "approve"}), Press("Decline", vet, {"do": "decline"}))
        title = f"{entry.team.owner} asks to enter {entry}"
        yield Item("approval", title, desk, league.game, presses, league=league, ids={"entry": entry.pk})


def _pairings(organised: Seasons) -> Iterator[Item]:
    """As `round_in_review`, for many seasons at once."""
    reviewing = [
        pk for pk, season in organised.items() if season.review_pairings and season.stage == Season.Stage.TABLE
    ]
    in_play = Exists(Fixture.objects.unplayed().filter(season=OuterRef("season")))
    upcoming: dict[int, Round] = {}
    for round in Round.objects.filter(~in_play, season__in=reviewing, fixtures=None):
        upcoming.setdefault(round.season_id, round)
    for round in upcoming.values():
        if round.proposal:
            league = organised[round.season_id].league
            page, title = reverse("leagues:pairings", args=[league.pk]), f"{round} is paired, and waits for you"
            presses = (Press("Review the pairings", page),)
            yield Item("review_pairings", title, page, league.game, presses, league=league, ids={"round": round.pk})


def _overdue(organised: Seasons) -> Iterator[Item]:
    late = Fixture.objects.unplayed().filter(season__in=organised, round__deadline__lte=timezone.now(), report=None)
    for season, games in late.order_by("season").values_list("season").annotate(Count("pk")):
        league = organised[season].league
        desk, title = (
            reverse("leagues:desk", args=[league.pk]),
            f"{games} game{' is' if games == 1 else 's are'} overdue",
        )
        presses = (Press("Nudge", reverse("leagues:nudge", args=[league.pk]), {}), Press("See who", desk))
        yield Item("overdue", title, desk, league.game, presses, league=league)
