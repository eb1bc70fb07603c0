"""Who runs a league, and the secret links that they hand out."""

from accounts.models import User
from core.names import clean_name
from core.refusals import Conflict, Refusal
from leagues.access import require_not_hidden
from leagues.models import League, new_key
from leagues.services.locking import organising
from leagues.services.log import note
from teams.models import Circuit


def add_organiser(user: User, league: League, username: str) -> User:
    season = league.season
    with organising(user, season):
        require_not_hidden(league)
        username = clean_name(username, "A username", 150)
        added = User.objects.filter(username__iexact=username, is_active=True, is_guest=False).first()
        if added is None:
            raise Refusal("no_such_user", f"Nobody has signed up as {username}.")
        if not league.organisers.filter(pk=added.pk).exists():
            league.organisers.add(added)
            label_circuits(league)
            note(season, user, "Added an organiser.", about=added)
    return added


def remove_organiser(user: User, league: League, organiser: User) -> None:
    season = league.season
    with organising(user, season):
        if not league.organisers.exclude(pk=organiser.pk).exists():
            raise Conflict("last_organiser", "A league needs an organiser. Add another before this one steps down.")
        league.organisers.remove(organiser)
        label_circuits(league)
        note(season, user, "Removed an organiser.", about=organiser)


def renew_links(user: User, league: League) -> None:
    season = league.season
    with organising(user, season):
        league.invitation, league.feed_key = new_key(), new_key()
        league.save(update_fields=["invitation", "feed_key"])
        note(season, user, "Renewed the invitation link and the calendar address. The old ones no longer work.")


def label_circuits(league: League) -> None:
    """Teams and matches know a league only as a circuit, so each carries the league's name, address and organisers."""
    organisers = list(league.organisers.all())
    for circuit in Circuit.objects.filter(season__league=league):
        circuit.name, circuit.url = league.name, league.get_absolute_url()
        circuit.save(update_fields=["name", "url"])
        circuit.keepers.set(organisers)
