"""What a sheet's page watches. `matches.live.topics` says how."""

from collections.abc import Iterable

from core.refusals import Refusal
from leagues.access import Visitor
from matches.live.topics import Topic
from tabletop.access import find_sheet
from tabletop.models import Sheet


def _version(code: str) -> str:
    return str(Sheet.objects.filter(code=code).values_list("seq", "season__revision").first())


def _may_watch(visitor: Visitor, code: str) -> bool:
    try:
        find_sheet(visitor, code)
    except Refusal:
        return False
    return True


def _sheets_in(seasons: set[str], watched: set[str]) -> Iterable[str]:
    return Sheet.objects.filter(season__in=[int(season) for season in seasons], code__in=watched).values_list(
        "code", flat=True
    )


TOPICS = [Topic("sheet", _version, _may_watch, key_pattern="[0-9a-f]{16}", follows={"season": _sheets_in})]
