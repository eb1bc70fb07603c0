"""What a league's pages watch. `matches.live.topics` says how."""

from collections.abc import Iterable

from leagues.access import Visitor, visible_leagues
from leagues.models import Fixture, Season
from leagues.queries.arranging import fixture_version, may_arrange
from leagues.queries.standings import version
from matches.live.topics import Topic


def _season_version(key: str) -> str:
    season = Season.objects.filter(pk=int(key)).only("revision").first()
    return version(season) if season else "gone"


def _may_watch_season(visitor: Visitor, key: str) -> bool:
    return visible_leagues(visitor).filter(seasons=int(key)).exists()


def _seasons_of(matches: set[str], watched: set[str]) -> Iterable[int]:
    return Season.objects.filter(circuit__matches__pk__in=matches).values_list("pk", flat=True)


def _fixture(key: str) -> Fixture | None:
    related = ("season", "round", "blue__team", "red__team", "result", "match__result", "report")
    return Fixture.objects.select_related(*related).defer("match__state", "match__undo").filter(pk=int(key)).first()


def _fixture_version(key: str) -> str:
    fixture = _fixture(key)
    return fixture_version(fixture) if fixture else "gone"


def _may_watch_fixture(visitor: Visitor, key: str) -> bool:
    fixture = _fixture(key) if visitor.is_authenticated else None
    return fixture is not None and may_arrange(visitor, fixture) and _may_watch_season(visitor, str(fixture.season_id))


def _fixtures_in(seasons: set[str], watched: set[str]) -> Iterable[int]:
    return Fixture.objects.filter(pk__in=watched, season__pk__in=seasons).values_list("pk", flat=True)


def _fixtures_of(matches: set[str], watched: set[str]) -> Iterable[int]:
    return Fixture.objects.filter(match__pk__in=matches).values_list("pk", flat=True)


TOPICS = [
    Topic("season", _season_version, _may_watch_season, follows={"match": _seasons_of}),
    Topic("fixture", _fixture_version, _may_watch_fixture, follows={"season": _fixtures_in, "match": _fixtures_of}),
]
