from accounts.models.mail import QueuedMail, StoppedAddress
from accounts.models.notices import Device, Notice, PushKey, Receiver
from accounts.models.site import Invitation, SiteSettings
from accounts.models.users import AdminLink, IdempotencyKey, User

__all__ = [
    "AdminLink",
    "Device",
    "IdempotencyKey",
    "Invitation",
    "Notice",
    "PushKey",
    "QueuedMail",
    "Receiver",
    "SiteSettings",
    "StoppedAddress",
    "User",
]
