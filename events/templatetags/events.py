"""QR codes, and the pieces that events add to a league's pages."""

from collections.abc import Sized
from typing import Any

import segno
from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.addresses import shared_origin
from events.models import ClaimLink
from events.queries.claims import STAYING, may_go_back_on_paper
from events.queries.screen import MOST_ROWS
from events.views.next_game import next_game_context
from leagues.models import Entry, Fixture, League
from teams.access import owns
from teams.models import Result, Team

register = template.Library()


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    """Black on white with its quiet margin in either theme, since some cameras read nothing else."""
    picture = segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)
    return format_html('<img class="qr" src="{}" alt="{}" width="200" height="200">', picture, label)


@register.filter
def countdown(seconds: int) -> str:
    """As `static/js/events/countdown.js` goes on to show it."""
    minutes, rest = divmod(seconds, 60)
    return f"{minutes}:{rest:02}" if seconds > 0 else "Time"


@register.inclusion_tag("events/parts/claim_card.html", takes_context=True)
def claim_card(context: Context, entry: Entry) -> dict[str, Any]:
    """For a team's page at the organiser's desk, and nowhere that a player can read."""
    claimable = entry.team.on_paper and entry.status in STAYING
    link = ClaimLink.objects.filter(team=entry.team_id, used_in=None).first() if claimable else None
    origin = shared_origin(context["request"])
    return {
        "league": context["league"],
        "entry": entry,
        "claimable": claimable,
        "returnable": may_go_back_on_paper(entry),
        "origin": origin,
        "url": link and origin.url + link.get_absolute_url(),
    }


@register.inclusion_tag("events/parts/next_game.html", takes_context=True)
def next_game_of(context: Context, team: Team) -> dict[str, Any]:
    """For a team's own pages."""
    user = context["request"].user
    in_its_event = League.objects.filter(seasons__circuit=team.circuit_id, event__isnull=False)
    league = in_its_event.first() if team.circuit_id and owns(user, team) else None
    return next_game_context(user, league) if league else {}


@register.inclusion_tag("events/parts/next_game.html", takes_context=True)
def next_game_after(context: Context, fixture: Fixture | None) -> dict[str, Any]:
    """For a page about one game. It shows that game's table and countdown, and then the player's next game."""
    return next_game_context(context["request"].user, fixture.season.league, str(fixture.pk)) if fixture else {}


@register.simple_tag
def sides(fixture: Fixture, entry: Entry) -> dict[str, Any]:
    """A game as one of its teams sees it."""
    mine, theirs = ("blue", "red") if fixture.blue_id == entry.pk else ("red", "blue")
    return {"mine": mine, "theirs": theirs, "opponent": getattr(fixture, theirs)}


@register.filter
def outcome_for(fixture: Fixture, entry: Entry) -> str:
    assert fixture.outcome is not None
    game, winner = sides(fixture, entry), fixture.outcome.winner
    if winner == Result.Winner.NEITHER:
        return f"You and {game['opponent']} both forfeited"
    verb = {game["mine"]: "beat", game["theirs"]: "lost to"}.get(winner, "drew with")
    return f"You {verb} {game['opponent']}{' by forfeit' if fixture.outcome.kind == Result.Kind.FORFEIT else ''}"


@register.filter
def row_size(rows: Sized, columns: int = 1) -> int:
    """The number of rows for which a page of the room's screen is sized. Its stylesheet has a rule for each."""
    return next(size for size in (6, 8, 10, 12, MOST_ROWS) if len(rows) <= size * columns)
