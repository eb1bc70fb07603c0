"""Telling players that gear which they own has been banned, or is allowed again."""

from contextlib import suppress

from django.utils.text import get_text_list

from accounts.models import User
from core.caps import check_cap
from core.refusals import Refusal
from games.tables.base import Edits
from games.tables.gear import WEAPONS
from games.tables.overlay import banned
from leagues.models import Season
from leagues.services.announcements import publish
from teams.models import Equipment

BANNED = "Now banned: {}. Banned gear stays at home, and you can return it in the shop for what you paid."
ALLOWED = "No longer banned: {}. If you kept yours, check who carries it before your next game."
# The rest are counted, so that the text stays within an announcement's length.
MOST_NAMED = 8


def announce_bans(user: User, season: Season, edits_before: Edits) -> None:
    """For a caller that is `changing` the season, once its own edits are saved. Only the gear's owners are told."""
    before, now = banned(edits_before, WEAPONS.key), banned(season.circuit.own_edits, WEAPONS.key)
    owned = Equipment.objects.filter(team__circuit=season.circuit_id, returned_at=None, weapon__slug__in=before ^ now)
    readers = list(User.objects.filter(pk__in=owned.values("team__owner")).exclude(pk=user.pk))
    if not readers:
        return
    names = dict(owned.values_list("weapon__slug", "weapon__name"))
    paragraphs = [
        words.format(_listed(sorted(names[slug] for slug in slugs)))
        for words, slugs in ((BANNED, names.keys() & now), (ALLOWED, names.keys() & before))
        if slugs
    ]
    # A league with no room for another announcement can still ban things.
    with suppress(Refusal):
        check_cap("announcements", season.league.announcements.all())
        publish(user, season.league, "\n\n".join(paragraphs), readers, pinned=False)


def _listed(names: list[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return str(get_text_list([*names[:MOST_NAMED], *more], "and"))
