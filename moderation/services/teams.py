"""What the site's owner can do to a team. `acts.moderate` checks who is asking. No balance is ever edited."""

from collections.abc import Mapping

from django.db.models import QuerySet

from accounts.models import User
from core.refusals import Conflict
from events.models import ClaimLink
from leagues.access import own_entry
from leagues.models import Entry, League
from leagues.services.locking import changing
from leagues.services.log import note
from leagues.services.withdrawals import take_out
from matches.models import Match
from matches.queries.lists import UNFINISHED
from matches.services.seating import announce_again, cancel_all
from moderation.models import Kind, Original
from moderation.services.counter_names import unname_counters
from moderation.services.rewording import final_names, rename_everywhere, seasons_naming
from teams.models import Circuit, Team
from teams.services.archiving import DELETED, bury
from teams.services.create import check_name
from teams.services.ledger import lock_team

PLAIN: dict[str, object] = {"motto": "", "crest_code": "", "counter_names": {}}


def lock(team: Team) -> None:
    leagues = League.objects.filter(pk__in=seasons_naming(team).values("league"))
    for rows in (leagues, _unfinished(team)):
        list(rows.select_for_update(no_key=True).order_by("pk").values("pk"))
    lock_team(team)


def hide(team: Team) -> None:
    looks = {field: getattr(team, field) for field in PLAIN}
    Original.objects.create(
        kind=Kind.TEAM, thing=team.pk, fields=looks | {"name": team.name, "past": final_names(team)}
    )
    cancel_all(_unfinished(team).filter(circuit=None, started_at=None))
    _set(lock_team(team), PLAIN | {"hidden": True})
    unname_counters(team)
    _rename(team, f"Hidden team {team.pk}")


def show(team: Team) -> None:
    original = _original(team).get()
    name = check_name(original.fields["name"], team.circuit, team)
    _set(team, {field: original.fields[field] for field in PLAIN} | {"hidden": False})
    _rename(team, name, original.fields["past"])
    original.delete()


def rename(team: Team, name: str) -> str:
    """A hidden team gets the name when it is shown again."""
    name = check_name(name, team.circuit, team)
    if team.hidden:
        _amend_original(team, {"name": name, "past": {}})
    else:
        _rename(team, name)
    return name


def clear(team: Team) -> None:
    if team.hidden:
        _amend_original(team, PLAIN)
    else:
        _set(team, PLAIN)
        unname_counters(team)
        _rename(team, team.name, final_names(team))


def reassign(team: Team, heir: User) -> None:
    if team.computer or (team.circuit and team.circuit.closed) or not (team.owner or team.on_paper):
        raise Conflict("not_a_players_team", "The computer's teams and those of a campaign cannot change hands.")
    if _unfinished(team).exists():
        raise Conflict("team_busy", "This team has a match that is not over. It can change hands after that.")
    entry = _current_entry(team)
    if entry is None:
        team.circuit = None
    elif (other := own_entry(heir, entry.season)) and other != entry:
        raise Conflict("already_entered", f"{heir} already has {other} in {entry.season.league}.")
    team.owner, team.on_paper, team.archived = heir, False, False
    team.save()
    ClaimLink.objects.filter(team=team).delete()
    if entry:
        with changing(entry.season):
            entry.season.league.removed_players.remove(heir)
            note(entry.season, None, f"The site’s owner handed {team} to a new player.", about=heir)


def delete(team: Team) -> None:
    """Its remaining fixtures are forfeited with the money waived, so that nobody gains or loses a dollar by it."""
    cancel_all(_unfinished(team))
    unname_counters(team)
    _rename(lock_team(team), f"{DELETED}{team.pk}")
    if entry := _current_entry(team):
        with changing(entry.season):
            note(entry.season, None, f"{take_out(entry.season, entry, waive=True)} The site’s owner deleted it.")
    bury([team.pk])
    if team.circuit and team.circuit.closed:
        # Its campaign's page goes with it.
        Circuit.objects.filter(pk=team.circuit.pk).update(url="")
        Match.objects.filter(circuit=team.circuit).update(home="")
    _original(team).delete()
    ClaimLink.objects.filter(team=team).delete()


def _current_entry(team: Team) -> Entry | None:
    return team.league_entries.filter(left_mark=None).select_related("season__league").first()


def _unfinished(team: Team) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=team.seats.values("match"), status__in=UNFINISHED)


def _original(team: Team) -> QuerySet[Original]:
    return Original.objects.filter(kind=Kind.TEAM, thing=team.pk)


def _amend_original(team: Team, changes: Mapping[str, object]) -> None:
    _original(team).update(fields=_original(team).get().fields | changes)


def _set(team: Team, values: Mapping[str, object]) -> None:
    for field, value in values.items():
        setattr(team, field, value)


def _rename(team: Team, name: str, in_past_seasons: Mapping[str, str] | None = None) -> None:
    rename_everywhere(team, name, in_past_seasons)
    announce_again(_unfinished(team))
