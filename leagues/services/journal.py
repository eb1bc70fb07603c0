"""What an act changed, found by comparing the season's rows before and after it.

No act has to say how it is undone. `leagues.services.taking_back` reads the record that is kept here.
"""

from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Model, QuerySet, Subquery
from msgspec import Struct

from accounts.models import User
from leagues.models import Entry, Fixture, League, LogEntry, PointsAdjustment, Report, Round, Season
from teams.models import Circuit, Correction, Equipment, LedgerEntry, Result, Team

Values = dict[str, Any]
# Parents come before their children.
MODELS: tuple[type[Model], ...] = (
    League,
    League.removed_players.through,
    Circuit,
    Season,
    Entry,
    Entry.former_teams.through,
    PointsAdjustment,
    Round,
    Fixture,
    Report,
)
# Taking an act back must not revive a secret link, or turn back the count that pages poll.
IGNORED = ("invitation", "feed_key", "revision")
PAYMENTS = (LedgerEntry.Kind.FINE, LedgerEntry.Kind.AWARD)


class Edit(Struct):
    """The fields of one row that changed."""

    pk: int
    before: Values
    after: Values


class Changes(Struct):
    """What became of one model's rows."""

    added: list[int] = []
    edited: list[Edit] = []
    removed: list[Values] = []


class Record(Struct):
    # By the label of the model.
    rows: dict[str, Changes]
    # The teams that left the season's circuit, and those that joined it.
    released: list[int]
    admitted: list[int]
    corrections: list[int]
    payments: list[int]
    # Gear that could be returned until the act.
    closed_returns: list[int]
    # The season as the act left it. Whatever has a higher id came later.
    stage: str
    format: str
    table_closed: bool
    last_result: int
    last_fixture: int
    last_entry: int
    ledger_mark: int
    # Set by the act that opens the next season.
    opened_season: int | None

    def of(self, model: type[Model]) -> Changes:
        return self.rows.get(model._meta.label, Changes())


class Journal:
    """Make one under the league's lock before an act, and save it afterwards."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.rows = {model: _read(model, season) for model in MODELS}
        self.members = _members(season)
        self.returnable = _returnable(season)
        self.marks = _newest_ids(season)

    def save(self, user: User, withdrawn_entry: int | None = None) -> None:
        """Keeps nothing if the act wrote no line in the log, or changed nothing that can be taken back."""
        season = self.season
        lines = LogEntry.objects.filter(season__league=season.league_id, pk__gt=self.marks[LogEntry], by=user)
        line = lines.order_by("pk").first()
        if line is None:
            return
        record = self._record()
        new_results = season.circuit.results.filter(pk__gt=self.marks[Result]).exclude(kind=Result.Kind.ONLINE)
        results = list(new_results.values_list("pk", flat=True))
        if results or record.rows or record.corrections or record.payments or record.opened_season:
            act = season.acts.create(line=line, record=msgspec.to_builtins(record), withdrawn_entry=withdrawn_entry)
            act.results.add(*results)

    def _record(self) -> Record:
        season, members = self.season, _members(self.season)
        marks = _newest_ids(season)
        changes = {model._meta.label: _compare(model, self.rows[model], _read(model, season)) for model in MODELS}

        def added(model: type[Model], **filters: Any) -> list[int]:
            if marks[model] == self.marks[model]:
                return []
            return list(model._default_manager.filter(pk__gt=self.marks[model], **filters).values_list("pk", flat=True))

        closed = Equipment.objects.filter(pk__in=self.returnable, returnable=False)
        return Record(
            rows={label: found for label, found in changes.items() if found != Changes()},
            released=sorted(self.members - members),
            admitted=sorted(members - self.members),
            corrections=added(Correction, result__circuit=season.circuit_id),
            payments=added(LedgerEntry, team__circuit=season.circuit_id, kind__in=PAYMENTS),
            closed_returns=list(closed.values_list("pk", flat=True)),
            stage=season.stage,
            format=season.format,
            table_closed=season.table_closed,
            last_result=marks[Result],
            last_fixture=marks[Fixture],
            last_entry=marks[Entry],
            ledger_mark=marks[LedgerEntry],
            opened_season=max(added(Season, league=season.league_id), default=None),
        )


def rows_of(model: type[Model], season: Season) -> QuerySet[Any]:
    scopes: dict[type[Model], Values] = {
        League: {"pk": season.league_id},
        League.removed_players.through: {"league": season.league_id},
        Circuit: {"pk": season.circuit_id},
        Season: {"pk": season.pk},
        Entry.former_teams.through: {"entry__season": season},
        PointsAdjustment: {"entry__season": season},
    }
    return model._default_manager.filter(**scopes.get(model, {"season": season})).order_by()


def as_saved(value: Any) -> Any:
    """A field's value as a record holds it."""
    return value.isoformat() if isinstance(value, datetime) else value


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.name not in IGNORED]


def _read(model: type[Model], season: Season) -> dict[int, tuple[Any, ...]]:
    return {row[0]: row for row in rows_of(model, season).values_list(*_columns(model))}


def _compare(model: type[Model], before: dict[int, tuple[Any, ...]], after: dict[int, tuple[Any, ...]]) -> Changes:
    columns = _columns(model)
    changes = Changes(added=sorted(after.keys() - before.keys()))
    for pk, old in before.items():
        if pk not in after:
            changes.removed.append(dict(zip(columns, map(as_saved, old), strict=True)))
        elif old != after[pk]:
            edit = Edit(pk, {}, {})
            for column, was, now in zip(columns, old, after[pk], strict=True):
                if was != now:
                    edit.before[column], edit.after[column] = as_saved(was), as_saved(now)
            changes.edited.append(edit)
    return changes


def _members(season: Season) -> set[int]:
    return set(Team.objects.filter(circuit=season.circuit_id).values_list("pk", flat=True))


def _returnable(season: Season) -> list[int]:
    gear = Equipment.objects.filter(team__circuit=season.circuit_id, returnable=True, returned_at=None)
    return list(gear.values_list("pk", flat=True))


def _newest_ids(season: Season) -> dict[type[Model], int]:
    """Across the whole site, in one query."""
    models: tuple[type[Model], ...] = (LogEntry, Result, Correction, LedgerEntry, Season, Entry, Fixture)
    newest = [Subquery(model._default_manager.order_by("-pk").values("pk")[:1]) for model in models]
    found = Season.objects.values_list(*newest).get(pk=season.pk)
    return {model: pk or 0 for model, pk in zip(models, found, strict=True)}
