"""Finding a campaign, which only its player may see or play."""

from django.db.models import QuerySet

from campaigns.models import Campaign
from core.refusals import Forbidden, Missing
from games.ladder import ladder_of
from games.rules.registry import GAMES, rulebook
from games.rules.rulebook import Rulebook
from teams.access import Visitor, owns


def campaigns_of(visitor: Visitor) -> QuerySet[Campaign]:
    """The one played last comes first."""
    if not visitor.is_authenticated:
        return Campaign.objects.none()
    return Campaign.objects.filter(team__owner=visitor, team__deleted=False).select_related("team__circuit")


def active_campaigns(visitor: Visitor) -> QuerySet[Campaign]:
    """Archiving or hiding a campaign's team puts the campaign away too."""
    return campaigns_of(visitor).filter(team__archived=False, team__hidden=False)


def current_campaign(visitor: Visitor, game: str) -> Campaign | None:
    return active_campaigns(visitor).filter(team__game=game).first()


def find_campaign(visitor: Visitor, pk: int) -> Campaign:
    if campaign := campaigns_of(visitor).filter(pk=pk).first():
        return campaign
    raise Missing("no_such_campaign", "You have no campaign at this address. If it is yours, sign in to play it.")


def require_player(visitor: Visitor, campaign: Campaign) -> None:
    if not owns(visitor, campaign.team):
        raise Forbidden("not_your_campaign", "That is not your campaign.")


def campaign_games() -> list[str]:
    return [game for game in GAMES if ladder_of(game)]


def find_campaign_game(game: str) -> Rulebook:
    if game not in campaign_games():
        raise Missing("no_such_game", f"The games with a campaign are: {', '.join(campaign_games())}.")
    return rulebook(game)
