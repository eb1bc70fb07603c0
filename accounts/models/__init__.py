from accounts.models.mail import QueuedMail, StoppedAddress
from accounts.models.notices import Device, Notice, PushKey, Receiver
from accounts.models.users import AdminLink, IdempotencyKey, User

__all__ = [
    "AdminLink",
    "Device",
    "IdempotencyKey",
    "Notice",
    "PushKey",
    "QueuedMail",
    "Receiver",
    "StoppedAddress",
    "User",
]
