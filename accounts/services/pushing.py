"""Web push. One push carries all of a device's notices that are due, encrypted for that browser alone."""

import json

from django.db.models import QuerySet
from django.utils import timezone
from pywebpush import WebPusher

from accounts.models import Device, Notice
from accounts.queries.hosts import PUSH_HOSTS
from accounts.queries.pace import PUSH_PACE
from accounts.services.courier import Courier, Parcel
from accounts.services.notice_wording import push_for
from accounts.services.notices import sift
from accounts.services.posting import Post
from accounts.services.push_key import authorization_for

# How long the push service keeps it for a device that is switched off.
KEPT_FOR_SECONDS = 24 * 3600


class PushCourier(Courier[Device]):
    model = Device
    known_hosts = PUSH_HOSTS

    def with_something_due(self) -> QuerySet[Device]:
        return Device.objects.filter(PUSH_PACE.has_room("pace"), pk__in=_due().values("device"))

    def pack(self, receiver: Device) -> Parcel | None:
        notices = sift(_due().filter(device=receiver))
        if not notices:
            return None

        def finish() -> None:
            Notice.objects.filter(pk__in=[notice.pk for notice in notices]).delete()
            Device.objects.filter(pk=receiver.pk).update(pace=PUSH_PACE.after_one_more(receiver.pace))

        return Parcel(_encrypted(receiver, push_for(notices)), finish)

    def give_up_on(self, receiver: Device) -> None:
        """It stays in the list, so that its browser can renew it and its user can see what happened."""
        receiver.notices.all().delete()


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(device__isnull=False, due_at__lte=timezone.now())


def _encrypted(device: Device, message: dict[str, str]) -> Post:
    pusher = WebPusher({"endpoint": device.url, "keys": {"p256dh": device.public_key, "auth": device.auth_secret}})
    headers = {
        "Authorization": authorization_for(device.url),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_FOR_SECONDS),
        # Android holds back anything less while the phone sleeps.
        "Urgency": "high",
    }
    body = pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"]
    return Post(device.url, headers, body)


_courier = PushCourier()


def deliver_pushes() -> None:
    _courier.run()
