"""What happens to matches with nobody asking."""

from contextlib import suppress

from django.utils import timezone

from core.refusals import Conflict
from matches import clocks
from matches.models import Match
from matches.play.commands import CallTime
from matches.play.referee import perform_together
from matches.services.notices import notify_waiting_players
from matches.services.seating import cancel


def enforce_clocks() -> None:
    clocks.beat()
    late = Match.objects.filter(status=Match.Status.LIVE, deadline_ms__lte=clocks.now_ms()).order_by()
    if commands := [CallTime(match, None) for match in late.values_list("pk", flat=True)[:200]]:
        perform_together(commands)


def expire_challenges() -> None:
    waiting = Match.objects.filter(status__in=[Match.Status.OPEN, Match.Status.PREPARING])
    for match in waiting.filter(expires_at__lte=timezone.now()):
        # It may have started this instant.
        with suppress(Conflict):
            cancel(match)


JOBS = [(clocks.PULSE_SECONDS, enforce_clocks), (60, expire_challenges), (10, notify_waiting_players)]
