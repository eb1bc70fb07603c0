"""The lab's runs."""

from django.db.models import QuerySet

from workbench.models import Trial


def latest_of(trials: QuerySet[Trial]) -> tuple[Trial | None, list[Trial]]:
    """The newest run, and a few before it."""
    recent = list(trials[:10])
    return (recent[0] if recent else None), recent[1:]
