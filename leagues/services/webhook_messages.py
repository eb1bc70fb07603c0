"""What a post to a webhook says, from how things stand as it is sent. What has been taken back is left out."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from games.rules.basics import Json
from leagues.models import Entry, Fixture, FixtureQuerySet, WebhookPost
from leagues.services.log import verdict
from teams.models import Result, Team

Event = WebhookPost.Event


class Item(NamedTuple):
    id: int
    # The same thing for people and for programs.
    line: str
    fields: Json


class Message(NamedTuple):
    heading: str
    items: list[Item]
    link: str


def message_for(post: WebhookPost) -> Message | None:
    """None if nothing is left to say."""
    heading, items, page = WORDINGS[post.event](post)
    if not items and post.event != Event.TEST:
        return None
    season = post.season
    link = site_url(post) + reverse(page, args=[season.league_id])
    if post.event != Event.TEST:
        link += f"?season={season.number}"
    return Message(f"{season.league}: {heading}", items, link)


def site_url(post: WebhookPost) -> str:
    return settings.PUBLIC_URL or post.webhook.site_url


# The heading, the items and the name of the page to link to.
Wording = tuple[str, list[Item], str]


def _results(post: WebhookPost) -> Wording:
    items = [_result_item(result, _score(result)) for result in _results_of(post) if not result.void]
    return "results" if items[1:] else "a result", items, "leagues:results"


def _corrections(post: WebhookPost) -> Wording:
    items = [
        _result_item(result, f"{result} no longer counts" if result.void else f"Now {_score(result)}")
        for result in _results_of(post)
    ]
    return "corrections" if items[1:] else "a correction", items, "leagues:results"


def _overdue(post: WebhookPost) -> Wording:
    late = _fixtures_of(post).unplayed().filter(round__deadline__lte=timezone.now())
    items = [_fixture_item(fixture, f"{fixture.round}: {fixture}") for fixture in late if not fixture.outcome]
    return "overdue games" if items[1:] else "an overdue game", items, "leagues:fixtures"


def _pairings(post: WebhookPost) -> Wording:
    fixtures = [fixture for fixture in _fixtures_of(post) if fixture.bye or (fixture.blue and fixture.red)]
    rounds = {fixture.round for fixture in fixtures if fixture.round}
    items = []
    for fixture in fixtures:
        line = f"A bye for {fixture.blue or fixture.red}" if fixture.bye else str(fixture)
        items.append(_fixture_item(fixture, line if len(rounds) == 1 else f"{fixture.round}: {line}"))
    if len(rounds) != 1:
        return "pairings", items, "leagues:fixtures"
    round = rounds.pop()
    due = f", to be played by {post.season.league.local_time(round.deadline)}" if round.deadline else ""
    return f"{round} pairings{due}", items, "leagues:fixtures"


def _champion(post: WebhookPost) -> Wording:
    champions = list(post.season.entries.filter(pk__in=post.about, champion=True)) if post.season.finished else []
    title = "Joint champion" if champions[1:] else "Champion"
    items = [Item(entry.pk, f"{title}: {entry}", _entry(entry)) for entry in champions]
    return f"{post.season} is over", items, "players:recap"


def _test(post: WebhookPost) -> Wording:
    return "this is a test. Pairings, results, overdue games and the champion will appear here.", [], "leagues:detail"


WORDINGS: dict[str, Callable[[WebhookPost], Wording]] = {
    Event.RESULTS: _results,
    Event.CORRECTIONS: _corrections,
    Event.OVERDUE: _overdue,
    Event.PAIRINGS: _pairings,
    Event.CHAMPION: _champion,
    Event.TEST: _test,
}


def _results_of(post: WebhookPost) -> list[Result]:
    return list(post.season.circuit.results.filter(pk__in=post.about).select_related("blue", "red"))


def _fixtures_of(post: WebhookPost) -> FixtureQuerySet:
    return post.season.fixtures.filter(pk__in=post.about, called_off=False).for_display()


def _score(result: Result) -> str:
    sentence = verdict(result.blue.name, result.red.name, result.winner, result.blue_kills, result.red_kills)
    by_forfeit = result.kind == Result.Kind.FORFEIT and result.winner != Result.Winner.NEITHER
    return f"{sentence} by forfeit" if by_forfeit else sentence


def _result_item(result: Result, line: str) -> Item:
    fields = {name: getattr(result, name) for name in ("id", "winner", "kind", "blue_kills", "red_kills", "void")}
    return Item(result.pk, line, fields | {"blue": _team(result.blue), "red": _team(result.red)})


def _fixture_item(fixture: Fixture, line: str) -> Item:
    assert fixture.round
    deadline = fixture.round.deadline
    fields = {
        "id": fixture.pk,
        "round": fixture.round.number,
        "deadline": deadline and deadline.isoformat(),
        "blue": fixture.blue and _entry(fixture.blue),
        "red": fixture.red and _entry(fixture.red),
    }
    return Item(fixture.pk, line, fields)


def _team(team: Team) -> Json:
    return {"id": team.pk, "name": team.name}


def _entry(entry: Entry) -> Json:
    return {"id": entry.team_id, "name": entry.name}
