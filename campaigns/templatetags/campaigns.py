"""A campaign's parts of the front page and the match page."""

from typing import Any

from django import template

from campaigns.access import active_campaigns, campaigns_of, current_campaign
from campaigns.models import Campaign
from campaigns.queries.progress import COMPUTER_SIDE, MOST_STARS, PLAYER_SIDE, Rung, fresh_ladder, progress_of
from games.boards.pictures import artist_of
from games.ladder import ladder_of
from games.rules.registry import rulebook
from matches.models import Match
from matches.queries.results import standing_winner
from teams.access import Visitor
from teams.models import Team

register = template.Library()


@register.simple_tag
def place_on_ladder(visitor: Visitor, game: str) -> dict[str, Any] | None:
    """None for a game with no campaign."""
    if not ladder_of(game):
        return None
    campaign = current_campaign(visitor, game)
    return {"campaign": campaign, "progress": progress_of(campaign) if campaign else fresh_ladder(game)}


@register.simple_tag
def campaign_in_hand(visitor: Visitor) -> dict[str, Any] | None:
    """The campaign played last, in any game, unless it has been won."""
    campaign = active_campaigns(visitor).first()
    if campaign and (progress := progress_of(campaign)).in_hand:
        return {"campaign": campaign, "progress": progress}
    return None


@register.simple_tag
def campaign_of(team: Team) -> dict[str, Any] | None:
    campaign = Campaign.objects.filter(team=team).first()
    return {"campaign": campaign, "progress": progress_of(campaign)} if campaign else None


@register.simple_tag
def bout_of(match: Match, visitor: Visitor) -> dict[str, Any] | None:
    """None for any other kind of match. Only its player is told of the campaign."""
    if match.kind != Match.Kind.CAMPAIGN:
        return None
    campaign = campaigns_of(visitor).filter(team__circuit=match.circuit_id).first()
    progress = progress_of(campaign) if campaign else fresh_ladder(match.game)
    rung = progress.rung(match.about)
    if rung is None:
        return None
    winner, first_win = standing_winner(match), progress.first_win(rung)
    return {
        "campaign": campaign,
        "progress": progress,
        "rung": rung,
        "won": winner == PLAYER_SIDE,
        "lost": winner == COMPUTER_SIDE,
        "first_win": first_win == match,
        "crowning": first_win == match and rung is progress.rungs[-1],
    }


@register.simple_tag
def terms_of(rung: Rung) -> str:
    """What is played for on the opponent's ground, or with what, in a sentence or two."""
    book, opponent = rulebook(rung.game), rung.opponent
    return opponent.goal or artist_of(rung.game).summary(book.printed_tables(), opponent.board.layout)


@register.inclusion_tag("campaigns/parts/stars.html")
def stars(count: int) -> dict[str, Any]:
    return {"count": count, "most": MOST_STARS, "lit": [number < count for number in range(MOST_STARS)]}
