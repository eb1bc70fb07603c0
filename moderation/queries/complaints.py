"""The queue of reports."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from moderation.models import Complaint, Kind, QuotedLine
from moderation.queries.things import Thing, describe_all, rows_of


class Case(NamedTuple):
    complaint: Complaint
    # None once it has been deleted.
    thing: Thing | None


def waiting() -> QuerySet[Complaint]:
    return Complaint.objects.filter(status=Complaint.Status.OPEN)


def queue(closed: bool = False) -> QuerySet[Complaint]:
    """Those that wait, oldest first, or else the others, newest first."""
    rows = Complaint.objects.exclude(status=Complaint.Status.OPEN).order_by("-pk") if closed else waiting()
    lines = Prefetch("lines", QuotedLine.objects.select_related("author"))
    return rows.select_related("reporter", "accused").prefetch_related(lines)


def with_things(complaints: Iterable[Complaint]) -> list[Case]:
    complaints = list(complaints)
    things: dict[tuple[str, int], Thing] = {}
    for kind in {Kind(complaint.kind) for complaint in complaints}:
        rows = rows_of(kind).filter(pk__in=[complaint.thing for complaint in complaints if complaint.kind == kind])
        things |= {(kind.value, thing.id): thing for thing in describe_all(kind, rows)}
    return [Case(complaint, things.get((complaint.kind, complaint.thing))) for complaint in complaints]
