"""What the site's owner can do to a league. `acts.moderate` checks who is asking."""

from django.db.models import F

from accounts.models import User
from core.names import clean_name
from leagues.models import League
from leagues.services.archiving import remove_league
from leagues.services.create import LONGEST_NAME
from leagues.services.locking import lock_league
from leagues.services.log import note
from leagues.services.organisers import label_circuits
from matches.broadcast import announce_change
from matches.models import Match, Seat
from matches.queries.lists import UNFINISHED
from matches.services.seating import announce_again
from moderation.services.counter_names import unname_counters
from moderation.services.rewording import rename_stand_ins, reword_logs
from teams.models import Team


def lock(league: League) -> None:
    lock_league(league)


def hide(league: League) -> None:
    league.hidden = True
    _save(league, "The site’s owner hid the league from everyone who is not in it.")


def show(league: League) -> None:
    league.hidden = False
    _save(league, "The site’s owner stopped hiding the league.")


def rename(league: League, name: str) -> str:
    name = clean_name(name, "A league's name", LONGEST_NAME)
    reword_logs(league.seasons.all(), {league.name}, name)
    league.name = name
    _save(league, "The site’s owner renamed the league.")
    return name


def clear(league: League) -> None:
    league.description = league.crest_code = ""
    _save(league, "The site’s owner cleared the league’s description and crest.")


def reassign(league: League, heir: User) -> None:
    league.organisers.set([heir])
    league.removed_players.remove(heir)
    _save(league, "The site’s owner handed the league to a new organiser.", heir)


def delete(league: League) -> None:
    seats = Seat.objects.filter(match__circuit__season__league=league, team__owner=None)
    ownerless = set(seats.values_list("team", flat=True))
    remove_league(league)
    for team in Team.objects.filter(pk__in=ownerless, deleted=True):
        unname_counters(team)
        rename_stand_ins(team)


def _save(league: League, sentence: str, about: User | None = None) -> None:
    league.save()
    label_circuits(league)
    note(league.season, None, sentence, about)
    league.seasons.update(revision=F("revision") + 1)
    announce_change(*(f"season:{season.pk}" for season in league.seasons.all()))
    announce_again(Match.objects.filter(circuit__season__league=league, status__in=UNFINISHED))
