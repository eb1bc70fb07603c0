"""Starting a campaign, and forgetting a player's."""

from django.db import transaction

from accounts.models import User
from campaigns.access import current_campaign, find_campaign_game
from campaigns.models import Campaign
from campaigns.queries.progress import progress_of
from campaigns.services.bouts import start_bout
from core.rate_limits import limit
from matches.clocks import forgive_downtime
from matches.models import Match
from matches.services.challenges import ready_name
from teams.models import Circuit
from teams.services.create import create_team


@transaction.atomic
def start_campaign(user: User, game: str, name: str = "", roster: str = "") -> Campaign:
    """A new team at the foot of the ladder, with its money unspent. Earlier campaigns stay as they are."""
    book = find_campaign_game(game)
    limit("create", user.pk)
    circuit = Circuit.objects.create(
        name=f"{book.name} campaign",
        closed=True,
        starting_money=book.armoury.starting_money if book.armoury else 0,
        # The ladder was balanced on the printed tables, so admins' edits must not reach it.
        tables=book.printed_tables(),
    )
    team = create_team(user, name or ready_name(user), game, roster, circuit=circuit)
    campaign = Campaign.objects.create(team=team)
    circuit.url = campaign.get_absolute_url()
    circuit.save(update_fields=["url"])
    return campaign


def play_on(user: User, game: str) -> Campaign | Match:
    """One press from anywhere: a newcomer's first bout, the bout under way, or else the ladder, to shop and choose."""
    forgive_downtime()
    with transaction.atomic():
        # Locked, so that two presses at once do not start two campaigns.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        campaign = current_campaign(user, game) or start_campaign(user, game)
        progress = progress_of(campaign)
        if not progress.bouts:
            return start_bout(user, campaign, ready_kit=True)
        return progress.live or campaign


def forget_campaigns(user: User) -> None:
    """For a deleted account. Its teams and their books stay, as all teams do."""
    Circuit.objects.filter(closed=True, teams__owner=user).update(url="")
    Campaign.objects.filter(team__owner=user).delete()
