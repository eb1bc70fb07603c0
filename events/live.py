"""What an event's page and the room's screen watch: a league's latest season, whichever that comes to be.

The key is the league's id. Someone who has only a private league's invitation adds that, after a hyphen.
"""

from collections.abc import Iterable

from core.refusals import Missing
from leagues.access import Visitor, find_league, is_welcome
from leagues.models import League, Season
from leagues.queries.standings import version
from matches.live.topics import Topic


def room_topic(league: League, invitation: str = "") -> str:
    invited = not league.public and is_welcome(league, invitation)
    return f"room:{league.pk}-{invitation}" if invited else f"room:{league.pk}"


def _league_id(key: str) -> int:
    return int(key.partition("-")[0])


def _version(key: str) -> str:
    season = Season.objects.filter(league=_league_id(key)).only("revision").order_by("number").last()
    return version(season) if season else "gone"


def _may_watch(visitor: Visitor, key: str) -> bool:
    try:
        find_league(visitor, _league_id(key), key.partition("-")[2])
    except Missing:
        return False
    return True


def _rooms_of(seasons: set[str], watched: set[str]) -> Iterable[str]:
    leagues = set(Season.objects.filter(pk__in=seasons).values_list("league", flat=True))
    return [key for key in watched if _league_id(key) in leagues]


TOPICS = [Topic("room", _version, _may_watch, r"[0-9]{1,9}(-[A-Za-z0-9_-]{1,32})?", follows={"season": _rooms_of})]
