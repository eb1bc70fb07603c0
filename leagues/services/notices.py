"""Telling a season's players and webhooks whatever they have not yet been told.

This runs at the end of every change to a season, in its transaction. It compares how things stand with what has been
told, so no act has to say whom it concerns, and an import of a thousand games tells only where they leave the season.
"""

from collections.abc import Iterator

from django.urls import reverse

from accounts.models import Notice
from accounts.queries.notices import reachable_users
from accounts.services.notices import Draft, save_drafts
from leagues.models import Fixture, Report, Season, Told
from leagues.models.notices import remembering
from leagues.queries.notices import Cause, causes
from leagues.services.log import verdict
from leagues.services.webhook_queue import queue_posts

Kind = Notice.Kind


def save_notices(season: Season) -> None:
    """Call this under the league's lock."""
    told = told_of(season)
    if fresh := untold_causes(season, told):
        save_drafts(_drafts(season, fresh))
        told.to_players = remembering(told.to_players, (cause.key for cause in fresh))
        told.save()
    queue_posts(season, told)


def told_of(season: Season) -> Told:
    return Told.objects.filter(season=season).first() or Told(season=season)


def untold_causes(season: Season, told: Told) -> list[Cause]:
    known = set(told.to_players)
    return [cause for cause in causes(season) if cause.key not in known]


def _drafts(season: Season, fresh: list[Cause]) -> Iterator[Draft]:
    readers = reachable_users().in_bulk({cause.user for cause in fresh})
    wanted = [cause for cause in fresh if cause.user in readers]
    of_reports = [cause for cause in wanted if cause.kind == Kind.CONFIRM_RESULT]
    of_fixtures = [cause for cause in wanted if cause.kind != Kind.CONFIRM_RESULT]
    teams = ("blue__team", "red__team")
    reports = season.reports.select_related(*teams).in_bulk({cause.about for cause in of_reports})
    fixtures = season.fixtures.select_related("round", *teams).in_bulk({cause.about for cause in of_fixtures})
    for cause in of_reports:
        report = reports[cause.about]
        yield Draft(readers[cause.user], cause.kind, report.pk, *_of_report(season, report, cause))
    for cause in of_fixtures:
        fixture = fixtures[cause.about]
        path = reverse("leagues:fixture", args=[season.league_id, fixture.pk])
        yield Draft(readers[cause.user], cause.kind, fixture.pk, *_of_fixture(season, fixture, cause), path)


def _of_fixture(season: Season, fixture: Fixture, cause: Cause) -> tuple[str, str]:
    league, round = season.league, fixture.round
    blue, red = fixture.sides()
    rival = red if blue.team.owner_id == cause.user else blue
    if round is None:
        return f"You have a league game against {rival}", f"{league}: {fixture}."
    due = f" Play by {league.local_time(round.deadline)}." if round.deadline else ""
    title = f"Your game against {rival} is due soon" if cause.kind == Kind.DEADLINE else f"{round}: you play {rival}"
    return title, f"{league}: {fixture}.{due}"


def _of_report(season: Season, report: Report, cause: Cause) -> tuple[str, str, str]:
    claim = verdict(report.blue, report.red, report.winner, report.blue_kills, report.red_kills)
    text = f"{season.league}: {report.reporter} reported that {claim}."
    if not report.disputed:
        is_opponent = report.opponent.team.owner_id == cause.user
        return f"Confirm the result of {report}", text, _page_of(season, report, "detail" if is_opponent else "desk")
    text += f" {report.opponent} disputed it."
    if report.reporter.team.owner_id == cause.user:
        return f"{report.opponent} disputes your report", text, _page_of(season, report, "detail")
    return f"Settle the dispute over {report}", text, _page_of(season, report, "desk")


def _page_of(season: Season, report: Report, otherwise: str) -> str:
    if report.fixture_id:
        return reverse("leagues:fixture", args=[season.league_id, report.fixture_id])
    return reverse(f"leagues:{otherwise}", args=[season.league_id])
