"""Deleting an account. The row stays, with nothing personal in it, because results and ledgers point to it."""

from allauth.account.models import EmailAddress
from django.db import transaction
from rest_framework.authtoken.models import Token

from accounts.models import User
from core.rate_limits import limit
from core.refusals import Refusal
from games.models import Board
from leagues.access import own_leagues
from leagues.services.leaving import leave_all_leagues
from matches.play.commands import Resign
from matches.play.referee import perform
from matches.queries.lists import UNFINISHED, under_way
from matches.services.seating import leave, lock_match


def delete_account(user: User, password: str) -> None:
    """A guest has no password to give."""
    limit("login", f"user {user.pk}")
    if user.has_usable_password() and not user.check_password(password):
        raise Refusal("wrong_password", "That is not your password, so nothing was deleted.")
    with transaction.atomic():
        # Everywhere else a league is locked before its matches.
        list(own_leagues(user).select_for_update(no_key=True).order_by("pk").values("pk"))
        _quit_matches(user)
        leave_all_leagues(user)
        user.chat_messages.all().delete()
        Board.objects.filter(owner=user).update(shelved=True)
        Token.objects.filter(user=user).delete()
        EmailAddress.objects.filter(user=user).delete()
        _anonymise(user)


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
    user.set_unusable_password()
    user.save()
