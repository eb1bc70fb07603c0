"""Deleting an account. The row stays, with nothing personal in it, because results and ledgers point to it."""

from django.db import transaction

from accounts.models import User
from accounts.services.first_admin import is_only_admin
from accounts.services.notices import forget_notices
from accounts.services.passwords import try_password
from campaigns.services.campaigns import forget_campaigns
from core.refusals import Conflict, Refusal
from games.models import Board
from leagues.access import own_leagues
from leagues.services.leaving import leave_all_leagues
from leagues.services.writings import delete_writings
from matches.play.commands import Resign
from matches.play.referee import perform
from matches.queries.lists import UNFINISHED, under_way
from matches.services.seating import leave, lock_match
from moderation.services.accounts import forget_moderation
from players.services.blocks import forget_player
from tabletop.services.sheets import forget_sheets


def delete_account(user: User, password: str, *, allow_no_admin: bool = True) -> None:
    """A guest has no password to give."""
    if user.has_usable_password() and not try_password(user.username, lambda: user.check_password(password)):
        raise Refusal("wrong_password", "That is not your password, so nothing was deleted.")
    with transaction.atomic():
        # Everywhere else a league is locked before its matches.
        list(own_leagues(user).select_for_update(no_key=True).order_by("pk").values("pk"))
        if user.is_superuser and not allow_no_admin:
            _require_another_admin(user)
        _quit_matches(user)
        forget_player(user)
        forget_sheets(user)
        forget_campaigns(user)
        delete_writings(user)
        leave_all_leagues(user)
        user.chat_messages.all().delete()
        Board.objects.filter(owner=user).update(shelved=True)
        user.queued_mail.all().delete()
        forget_notices(user)
        forget_moderation(user)
        _anonymise(user)


def _require_another_admin(user: User) -> None:
    # Locked, so that two admins who leave together do not each count on the other.
    list(User.objects.filter(is_superuser=True).select_for_update(no_key=True).order_by("pk").values("pk"))
    if is_only_admin(user):
        raise Conflict("only_admin", "You are this site's only admin, so nothing was deleted.")


def _quit_matches(user: User) -> None:
    # All are locked first, and in one order, as a batch of moves locks them.
    for match in [lock_match(match) for match in under_way(user).order_by("pk")]:
        if match.waiting:
            leave(user, match)
        elif match.status in UNFINISHED:
            perform(Resign(match.pk, user.pk))


def _anonymise(user: User) -> None:
    # Nobody can sign up with a space in their name, so this one is free.
    user.username = f"Former player {user.pk}"
    user.email = user.first_name = user.last_name = ""
    user.is_active = user.is_staff = user.is_superuser = user.email_turns = False
    user.last_login = None
    # This ends the API token too.
    user.set_unusable_password()
    user.save()
