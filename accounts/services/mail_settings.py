"""Where a user's emails go. A new address is sent nothing but the link that confirms it."""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.core.signing import BadSignature, SignatureExpired, TimestampSigner
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import Notice, User
from accounts.queries.notices import EMAIL
from accounts.queries.site import site_settings
from accounts.services.mail_queue import CONFIRMATION, queue_mail
from accounts.services.notices import save_choices
from accounts.services.stop_emails import is_stopped, mailbox_digest, stop_link
from core.rate_limits import limit
from core.refusals import Conflict, Forbidden, Missing, Refusal, TooFast

Status = User.EmailStatus
SALT = "confirm-email"
LINK_LASTS = timedelta(days=7)


@transaction.atomic
def save_mail_settings(user: User, email: str, email_turns: bool) -> None:
    save_choices(user, {Notice.Kind.TURN: {EMAIL: email_turns}})
    set_address(user, email)


@transaction.atomic
def set_address(user: User, email: str) -> None:
    if user.is_guest and email:
        raise Forbidden("guest", "A guest cannot have an email address. Sign up first.")
    stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    user.email, user.email_status = email, stored.email_status
    if email.casefold() == stored.email.casefold():
        user.save(update_fields=["email"])
        return
    user.email_status = Status.UNCONFIRMED
    # Only these fields, so that a password changed this instant is not put back.
    user.save(update_fields=["email", "email_status"])
    offer_to_confirm(user)


def needs_confirming(user: User) -> bool:
    return bool(settings.MAIL_ENABLED and user.email) and user.email_status != Status.CONFIRMED


def ask_to_confirm(user: User) -> None:
    if not needs_confirming(user):
        raise Conflict("nothing_to_confirm", "You have no address that needs confirming.")
    if is_stopped(user.email):
        raise Conflict(
            "address_stopped", "Emails to this address were stopped by the link in one of them. Open that link again."
        )
    # Anyone can type a stranger's address, so both the account and the mailbox have a limit.
    limit("confirmation_by", user.pk)
    limit("confirmation_to", mailbox_digest(user.email))
    context = {
        "username": user.username,
        "days": LINK_LASTS.days,
        "link": settings.PUBLIC_URL + confirmation_path(user),
        "stop": stop_link(user.email),
    }
    body = render_to_string("account/email/confirm.txt", context)
    queue_mail(user, f"Confirm your address for {site_settings().name}", body, topic=CONFIRMATION)


def confirmation_path(user: User) -> str:
    key = TimestampSigner(salt=SALT).sign(f"{user.pk}.{_digest(user.email)}")
    return reverse("confirm_email", args=[key])


def offer_to_confirm(user: User) -> None:
    """As part of something that goes on whether or not the link can be sent."""
    with suppress(Conflict, TooFast):
        ask_to_confirm(user)


def user_of_link(key: str) -> User:
    try:
        pk, _, digest = TimestampSigner(salt=SALT).unsign(key, max_age=LINK_LASTS).partition(".")
    except SignatureExpired:
        raise Refusal("old_link", "That link is too old. Ask for a new one on your account's page.") from None
    except BadSignature:
        raise Missing("bad_link", "That link is not whole. Copy all of it from the email.") from None
    user = User.objects.filter(pk=int(pk), is_active=True).first()
    if user is None or _digest(user.email) != digest:
        raise Refusal("old_link", "The account no longer has the address that this link was sent to.")
    return user


def confirm_by_link(key: str) -> None:
    user = user_of_link(key)
    # The address is named again, in case it was changed this instant.
    User.objects.filter(pk=user.pk, email=user.email).update(email_status=Status.CONFIRMED)


def _digest(email: str) -> str:
    return sha256(email.casefold().encode()).hexdigest()[:32]
