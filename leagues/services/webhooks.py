"""Adding, testing and removing a league's webhooks."""

import re
import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.queries.hosts import may_post_to
from core.caps import check_cap
from core.rate_limits import limit
from core.refusals import Conflict, Refusal
from leagues.access import require_organiser
from leagues.models import League, Webhook, WebhookPost
from leagues.services.locking import changing, reread
from leagues.services.log import note
from leagues.services.notices import save_notices, told_of
from leagues.services.webhook_formats import HOSTS, KNOWN_HOSTS, SECRET_PREFIX
from leagues.services.webhook_queue import take_untold_facts

Format = Webhook.Format
# Those hosts serve much else, which the site has no business posting to.
PATHS: dict[str, str] = {
    Format.DISCORD: r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?",
    Format.SLACK: r"/services(/\w+)+/?",
}


def add_webhook(user: User, league: League, url: str, format: str | None, site_url: str) -> Webhook:
    """It is told of what happens from now on. With no `format`, the address decides."""
    require_organiser(user, league)
    if not may_post_to(url, KNOWN_HOSTS):
        raise Refusal(
            "host_not_allowed",
            "This site posts only to Discord’s and Slack’s https addresses, and to hosts that its owner has listed.",
        )
    format = format_for(url, format)
    secret = SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode() if format == Format.JSON else ""
    season = league.season
    with changing(season):
        check_cap("webhooks", league.webhooks.all())
        if league.webhooks.filter(url=url, format=format).exists():
            raise Conflict("already_added", "The league already posts to that address.")
        # The other webhooks must first get what is theirs, such as a match that ended this instant.
        save_notices(season)
        for each in league.seasons.select_related("circuit"):
            take_untold_facts(each, told_of(each))
        webhook = league.webhooks.create(url=url, format=format, secret=secret, site_url=site_url)
        note(season, user, f"Added a webhook ({webhook}), to which pairings and results will be posted.")
    return webhook


def format_for(url: str, chosen: str | None) -> str:
    """A known service takes only its own format, which is what keeps names from pinging anyone there."""
    parts = urlsplit(url)
    service = next((Format(name) for name, hosts in HOSTS.items() if parts.hostname in hosts), None)
    if service is None:
        return chosen or Format.JSON
    if not re.fullmatch(PATHS[service], parts.path):
        raise Refusal("not_a_webhook", f"That {service.label} address is not a webhook’s. Copy the webhook’s own URL.")
    if chosen and chosen != service:
        raise Refusal("wrong_format", f"That is a {service.label} address, so it needs {service.label}’s format.")
    return service


def remove_webhook(user: User, webhook: Webhook) -> None:
    require_organiser(user, webhook.league)
    season = webhook.league.season
    with changing(season):
        reread(webhook).delete()
        note(season, user, f"Removed a webhook ({webhook}).")


@transaction.atomic
def send_test_post(user: User, webhook: Webhook) -> None:
    """It also starts a stopped webhook again. If the address is still dead, the test stops it once more."""
    require_organiser(user, webhook.league)
    limit("test_message", user.pk)
    if not Webhook.objects.filter(pk=webhook.pk).update(retry_at=timezone.now(), stopped=False):
        raise Conflict("gone", "That webhook is no longer there.")
    if not webhook.posts.filter(event=WebhookPost.Event.TEST).exists():
        webhook.posts.create(season=webhook.league.season, event=WebhookPost.Event.TEST)
