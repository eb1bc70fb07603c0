"""Sending each webhook its posts, oldest first."""

from django.db.models import Case, QuerySet, When
from django.utils import timezone

from accounts.queries.notices import GIVEN_UP_AFTER
from accounts.services.courier import Courier, Parcel
from leagues.models import Webhook, WebhookPost
from leagues.services.webhook_formats import KNOWN_HOSTS, write
from leagues.services.webhook_messages import Message, message_for


class WebhookCourier(Courier[Webhook]):
    model = Webhook
    known_hosts = KNOWN_HOSTS

    def with_something_due(self) -> QuerySet[Webhook]:
        return Webhook.objects.filter(pk__in=_due().values("webhook"))

    def pack(self, receiver: Webhook) -> Parcel | None:
        # An organiser is watching for a test, so it does not wait behind the others.
        tests_first = Case(When(event=WebhookPost.Event.TEST, then=0), default=1)
        posts = _due().filter(webhook=receiver).select_related("webhook", "season__league", "season__circuit")
        while post := posts.order_by(tests_first, "pk").first():
            too_old = timezone.now() - post.due_at > GIVEN_UP_AFTER
            muted = post.season.league.hidden
            if not (too_old or muted) and (message := message_for(post)):
                return _parcel(post, message)
            post.delete()
        return None

    def give_up_on(self, receiver: Webhook) -> None:
        """It stays on the desk, so that its organisers can see what happened."""
        Webhook.objects.filter(pk=receiver.pk).update(stopped=True)
        receiver.posts.all().delete()


def _due() -> QuerySet[WebhookPost]:
    return WebhookPost.objects.filter(due_at__lte=timezone.now())


def _parcel(post: WebhookPost, message: Message) -> Parcel:
    request, left_over = write(post, message)

    def finish() -> None:
        row = WebhookPost.objects.filter(pk=post.pk)
        if left_over:
            row.update(about=left_over)
        else:
            row.delete()

    return Parcel(request, finish)


_courier = WebhookCourier()


def deliver_webhook_posts() -> None:
    _courier.run()
