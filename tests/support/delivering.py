"""Running the jobs that deliver notices in a test's own process. Test modules import the fixtures that they use."""

from concurrent.futures import wait

import pytest
from django.db.models import F

from accounts.models import Device, Notice, QueuedMail, User
from accounts.services.devices import add_device
from accounts.services.mail_queue import deliver_mail
from accounts.services.notice_emails import queue_notice_emails
from accounts.services.push_key import make_push_key, public_push_key
from accounts.services.pushing import PushCourier
from leagues.models import Webhook, WebhookPost
from leagues.services.webhook_delivery import WebhookCourier
from tests.support.receivers import Receivers

TIMES = {
    Device: ("held_until", "retry_at", "pace"),
    Notice: ("due_at",),
    QueuedMail: ("due_at", "created_at"),
    User: ("mail_pace",),
    Webhook: ("held_until", "retry_at"),
    WebhookPost: ("due_at",),
}


@pytest.fixture(name="receivers")
def receivers_fixture(db, settings):
    """The only host that the site may post to."""
    with Receivers() as running:
        settings.WEBHOOK_HOSTS, settings.NOTICE_WAIT_SECONDS = [running.host], 0
        yield running


def subscribe(user, receivers):
    make_push_key()
    browser = receivers.browser(public_push_key())
    keys = browser.subscription["keys"]
    add_device(user, browser.url, keys["p256dh"], keys["auth"], "Phone")
    return browser


def deliver():
    """Send all that is due, and wait for the answers."""
    queue_notice_emails()
    deliver_mail()
    for courier in (PushCourier(), WebhookCourier()):
        while _attempts(courier):
            pass


def _attempts(courier):
    before = list(courier.model.objects.values_list("pk", "last_tried_at"))
    courier.run()
    while courier._under_way:
        wait(courier._under_way)
        courier.run()
    return before != list(courier.model.objects.values_list("pk", "last_tried_at"))


def let_pass(time):
    for model, fields in TIMES.items():
        model.objects.update(**{field: F(field) - time for field in fields})
