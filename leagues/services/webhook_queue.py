"""Queuing posts for a league's webhooks. One change makes one post of each kind, however many games it touches."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from leagues.models import Season, Told, Webhook, WebhookPost
from leagues.models.notices import remembering
from leagues.queries.in_play import rounds_in_play
from teams.models import Correction

Event = WebhookPost.Event
# A longer list is cut to its last few, so that an import does not fill a channel. Pairings are always whole.
MOST_LISTED, LISTED_OF_MORE = 20, 5


class Fact(NamedTuple):
    event: WebhookPost.Event
    # The id of a result, a fixture or an entry.
    about: int
    # If this changes, it is posted again.
    detail: object = ""

    @property
    def key(self) -> str:
        return f"{self.event} {self.about}: {self.detail}"


def queue_posts(season: Season, told: Told) -> None:
    """Call this under the league's lock."""
    webhooks = list(Webhook.objects.filter(league=season.league_id))
    if not webhooks:
        return
    by_event = defaultdict(list)
    for fact in take_untold_facts(season, told):
        by_event[fact.event].append(fact.about)
    for webhook in webhooks:
        if not webhook.stopped:
            for event, about in by_event.items():
                _queue(webhook, season, event, about)


def take_untold_facts(season: Season, told: Told) -> list[Fact]:
    """From now on they count as told."""
    known, facts = set(told.to_webhooks), list(_facts(season))
    fresh = [fact for fact in facts if fact.key not in known]
    if fresh:
        told.to_webhooks = remembering(told.to_webhooks, (fact.key for fact in facts))
        told.save()
    return fresh


def _facts(season: Season) -> Iterator[Fact]:
    """In the order in which a channel should read them."""
    for pk in season.circuit.results.values_list("pk", flat=True):
        yield Fact(Event.RESULTS, pk)
    for result, pk in Correction.objects.filter(result__circuit=season.circuit_id).values_list("result", "pk"):
        yield Fact(Event.CORRECTIONS, result, pk)
    if season.finished:
        champions = list(season.entries.filter(champion=True).values_list("pk", flat=True))
        yield from (Fact(Event.CHAMPION, pk, (sorted(champions), str(season.finished_at))) for pk in champions)
        return
    late = season.fixtures.unplayed().filter(round__deadline_fired=True)
    for pk, deadline in late.values_list("pk", "round__deadline"):
        yield Fact(Event.OVERDUE, pk, deadline)
    rounds = [round for round in rounds_in_play(season) if not round.overdue]
    listed = Q(pk__in=season.fixtures.unplayed().values("pk")) | Q(bye=True, called_off=False, round__knockout=False)
    for pk, blue, red in season.fixtures.filter(listed, round__in=rounds).values_list("pk", "blue", "red"):
        yield Fact(Event.PAIRINGS, pk, f"{blue} v {red}")


def _queue(webhook: Webhook, season: Season, event: WebhookPost.Event, about: list[int]) -> None:
    about = sorted(set(about))
    if event == Event.CORRECTIONS:
        # A result that is still in the queue will be posted as it then stands.
        unsent = {pk for ids in webhook.posts.filter(event=Event.RESULTS).values_list("about", flat=True) for pk in ids}
        about = [pk for pk in about if pk not in unsent]
    too_many = event != Event.PAIRINGS and len(about) > MOST_LISTED
    listed = about[-LISTED_OF_MORE:] if too_many else about
    if listed:
        due_at = timezone.now() + timedelta(seconds=settings.NOTICE_WAIT_SECONDS)
        webhook.posts.create(season=season, event=event, about=listed, unlisted=len(about) - len(listed), due_at=due_at)
