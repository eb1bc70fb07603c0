"""Taking a name out of the places that copied it, so that it does not live on in history."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import or_

from django.db.models import F, Q, QuerySet

from leagues.models import Act, Entry, LogEntry, Season
from matches.broadcast import announce_change
from matches.models import Match
from matches.services.seating import announce_again
from moderation.queries.stand_ins import copied_seats
from teams.models import Team
from teams.services.ledger_notes import reword_notes


def reword_logs(seasons: QuerySet[Season], old: set[str], new: str) -> None:
    """Whole names only, and the longest that fits, so that renaming "Wolves" leaves "Wolves II" alone."""
    entered = Entry.objects.filter(season__in=seasons).values_list("team__name", "final_name")
    longer = {name for names in entered for name in names if any(each in name for each in old)}
    names = sorted(old | longer | {new}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)")
    mentions = reduce(or_, (Q(text__contains=name) for name in old))
    lines = list(LogEntry.objects.filter(mentions, season__in=seasons))
    for line in lines:
        line.text = pattern.sub(lambda found: new if found[0] in old else found[0], line.text)
    LogEntry.objects.bulk_update(lines, ["text"], batch_size=200)


def seasons_naming(team: Team) -> QuerySet[Season]:
    """A team that entered and left without a game has no entry, but its player's lines in the log still name it."""
    entries = Entry.objects.filter(Q(team=team) | Q(former_teams=team))
    lines = LogEntry.objects.filter(by__teams=team, text__contains=team.name)
    return Season.objects.filter(Q(pk__in=entries.values("season")) | Q(pk__in=lines.values("season")))


def final_names(team: Team) -> dict[str, str]:
    """What it was called in each season that it has left, by the entry's id."""
    return {str(pk): name for pk, name in team.league_entries.exclude(final_name="").values_list("pk", "final_name")}


def rename_everywhere(team: Team, name: str, in_past_seasons: Mapping[str, str] | None = None) -> None:
    """Save the team under `name`, in tables, logs and other teams' ledgers too."""
    seasons = Season.objects.filter(pk__in=list(seasons_naming(team).values_list("pk", flat=True)))
    past = final_names(team)
    reword_logs(seasons, {team.name, *past.values()}, name)
    team.name = name
    team.save()
    for pk in past:
        _rename_entry(int(pk), (in_past_seasons or {}).get(pk, name))
    reword_notes([team.pk])
    rename_stand_ins(team)
    seasons.update(revision=F("revision") + 1)
    announce_change(*(f"season:{season.pk}" for season in seasons))


def rename_stand_ins(team: Team) -> None:
    seats = copied_seats(team)
    Team.objects.filter(pk__in=seats.values("team")).update(name=team.name)
    announce_again(Match.objects.filter(pk__in=seats.values("match"), status=Match.Status.LIVE))


def _rename_entry(pk: int, name: str) -> None:
    """An organiser's acts remember the name too, and taking one back must neither fail nor bring it back."""
    Entry.objects.filter(pk=pk).update(final_name=name)
    for act in Act.objects.filter(season__entries=pk, taken_back=False):
        edits = act.record["rows"].get(Entry._meta.label, {}).get("edited", [])
        copies = [edit[side] for edit in edits if edit["pk"] == pk for side in ("before", "after")]
        if named := [values for values in copies if values.get("final_name")]:
            for values in named:
                values["final_name"] = name
            act.save(update_fields=["record"])
