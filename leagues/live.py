"""What a league's pages watch. `matches.live.topics` says how."""

from collections.abc import Iterable

from leagues.access import Visitor, visible_leagues
from leagues.models import Season
from leagues.queries.standings import version
from matches.live.topics import Topic


def _version(key: str) -> str:
    season = Season.objects.filter(pk=int(key)).only("revision").first()
    return version(season) if season else "gone"


def _may_watch(visitor: Visitor, key: str) -> bool:
    return visible_leagues(visitor).filter(seasons=int(key)).exists()


def _seasons_of(matches: set[str], watched: set[str]) -> Iterable[int]:
    return Season.objects.filter(circuit__matches__in=matches).values_list("pk", flat=True)


TOPICS = [Topic("season", _version, _may_watch, follows={"match": _seasons_of})]
