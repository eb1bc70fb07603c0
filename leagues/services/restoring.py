"""Putting a season's rows back as an act's record has them, unless something has been built on them since."""

from collections import defaultdict
from typing import Any

from django.db.models import Model, ProtectedError, Q

from core.refusals import Conflict
from leagues.models import Entry, Fixture, Report, Round, Season
from leagues.services import rounds
from leagues.services.journal import MODELS, Changes, Record, Values, as_saved, rows_of

# The season works these out for itself, so a later change to one is nobody's decision.
DERIVED = {
    *("stage", "finished_at", "champion", "left_mark", "final_name", "final_money", "final_gear"),
    *("deadline_fired", "proposal", "proposal_basis", "match_id", "blue_turned_up", "red_turned_up"),
}


def too_late(why: str) -> Conflict:
    return Conflict("too_late", f"That can no longer be taken back, because {why}.")


def restore_rows(season: Season, record: Record) -> None:
    _free_fixtures(season, record)
    # What was added goes first, as it may hold a unique value that an older row needs back.
    for model in reversed(MODELS):
        _delete(season, model, record.of(model).added)
    for model in MODELS:
        _revert(season, model, record.of(model))
    for model in MODELS:
        _recreate(model, record.of(model).removed)


def _free_fixtures(season: Season, record: Record) -> None:
    """Refuse if a fixture that the act made or changed has begun since, and otherwise drop what was set up for it."""
    fixtures, entries = record.of(Fixture), record.of(Entry)
    reseated = [edit.pk for edit in entries.edited if "team_id" in edit.after] + entries.added
    own = Q(pk__in=[*fixtures.added, *(edit.pk for edit in fixtures.edited)]) | Q(round__in=record.of(Round).added)
    theirs = Q(blue__in=reseated) | Q(red__in=reseated)
    for fixture in season.fixtures.filter(own | theirs).select_related("result", "match__result", "report"):
        played = fixture.outcome
        if played and played.pk > record.last_result and not played.void:
            raise too_late(f"{fixture} has been played since")
        if fixture.live or (hasattr(fixture, "report") and not played):
            raise too_late(f"{fixture} {'is being played' if fixture.live else 'has a reported result'}")
        if fixture.match and not played:
            rounds.clear(fixture)


def _delete(season: Season, model: type[Model], added: list[int]) -> None:
    if model is Entry:
        season.fixtures.filter(Q(blue__in=added) | Q(red__in=added), round=None).delete()
    try:
        rows_of(model, season).filter(pk__in=added).delete()
    except ProtectedError:
        raise too_late("it is part of a draw that was made since") from None


def _revert(season: Season, model: type[Model], changes: Changes) -> None:
    rows = rows_of(model, season)
    now = {row["id"]: row for row in rows.filter(pk__in=[edit.pk for edit in changes.edited]).values()}
    # Rows that go back to the same values share a query, as when a season of 2,000 teams is reopened.
    alike: dict[str, list[int]] = defaultdict(list)
    values: dict[str, Values] = {}
    for edit in changes.edited:
        if edit.pk not in now:
            if model in (Fixture, Round):
                continue
            raise too_late(f"one of its {model._meta.verbose_name_plural} is gone")
        for field in edit.after.keys() - DERIVED:
            if as_saved(now[edit.pk][field]) not in (edit.after[field], edit.before[field]):
                raise too_late(f"{rows.get(pk=edit.pk)} has been changed again. Take that back first")
        # A match that was called off cannot be started again.
        before = {field: value for field, value in edit.before.items() if field != "match_id"}
        key = repr(before)
        values[key] = before
        alike[key].append(edit.pk)
    for key, pks in alike.items():
        if values[key]:
            rows.filter(pk__in=pks).update(**values[key])


def _recreate(model: type[Model], removed: list[Values]) -> None:
    if model is Fixture:
        removed = [row if row["result_id"] else row | {"match_id": None} for row in removed]
    if model is Report:
        removed = [row for row in removed if _may_wait_again(row)]
    for field in model._meta.concrete_fields:
        if field.related_model:
            wanted = {row[field.attname] for row in removed} - {None}
            parent: Any = field.related_model
            if wanted and parent._default_manager.filter(pk__in=wanted).count() < len(wanted):
                raise too_late(f"one of its {parent._meta.verbose_name_plural} is gone")
    model._default_manager.bulk_create((model(**row) for row in removed), ignore_conflicts=True)


def _may_wait_again(report: Values) -> bool:
    pair = [report["blue_id"], report["red_id"]]
    playing = Entry.objects.filter(pk__in=pair, status=Entry.Status.ACTIVE).count() == len(pair)
    to_play = not report["fixture_id"] or Fixture.objects.unplayed().filter(pk=report["fixture_id"]).exists()
    return playing and to_play and not Report.objects.filter(blue__in=pair, red__in=pair).exists()
