"""What a change to a league's tables, gear cap or loans means for those who own banned gear or are ready to play."""

from contextlib import suppress
from typing import NamedTuple

from django.db.models import Q
from django.utils.text import get_text_list

from accounts.models import User
from core.caps import check_cap
from core.refusals import Refusal
from games.rules.basics import Json
from games.tables.base import Edits
from games.tables.gear import WEAPONS
from games.tables.overlay import banned
from leagues.models import Season
from leagues.services.announcements import publish
from matches.services.seating import ask_to_ready_again
from teams.models import Equipment

BANNED = "Now banned: {}. Banned gear stays at home, and you can return it in the shop for what you paid."
ALLOWED = "No longer banned: {}. If you kept yours, check who carries it before your next game."
READY_AGAIN = "What teams may field has changed. If you were ready for a match, check your gear and get ready again."
# The rest are counted, so that the text stays within an announcement's length.
MOST_NAMED = 8


class GearTerms(NamedTuple):
    """All that an organiser can change about what a team takes into a match."""

    own_edits: Edits
    pinned_tables: Json | None
    gear_cap: int | None
    gear_loan: int


def gear_terms(season: Season) -> GearTerms:
    circuit = season.circuit
    return GearTerms(circuit.own_edits, circuit.tables, circuit.gear_cap, circuit.gear_loan)


def follow_new_tables(user: User, season: Season, terms_before: GearTerms) -> None:
    """For a caller that is `changing` the season, once the change is saved. Only those affected are told."""
    if gear_terms(season) == terms_before:
        return
    # Otherwise an organiser could disarm an opponent who is ready, and then start the match.
    were_ready = ask_to_ready_again(season.circuit.matches.all())
    before, now = banned(terms_before.own_edits, WEAPONS.key), banned(season.circuit.own_edits, WEAPONS.key)
    owned = Equipment.objects.filter(team__circuit=season.circuit_id, returned_at=None, weapon__slug__in=before ^ now)
    affected = Q(pk__in=owned.values("team__owner")) | Q(pk__in=were_ready)
    readers = list(User.objects.filter(affected).exclude(pk=user.pk))
    if not readers:
        return
    names = dict(owned.values_list("weapon__slug", "weapon__name"))
    paragraphs = [
        words.format(_listed(sorted(names[slug] for slug in slugs)))
        for words, slugs in ((BANNED, names.keys() & now), (ALLOWED, names.keys() & before))
        if slugs
    ]
    if were_ready:
        paragraphs.append(READY_AGAIN)
    # A league with no room for another announcement can still change its tables.
    with suppress(Refusal):
        check_cap("announcements", season.league.announcements.all())
        publish(user, season.league, "\n\n".join(paragraphs), readers, pinned=False)


def _listed(names: list[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return str(get_text_list([*names[:MOST_NAMED], *more], "and"))
