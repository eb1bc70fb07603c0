"""An account's one API token."""

from django.db import transaction
from rest_framework.authtoken.models import Token

from accounts.models import User


def token_for(user: User) -> str:
    """It is made when it is first asked for."""
    return Token.objects.get_or_create(user=user)[0].key


@transaction.atomic
def renew_token(user: User) -> bool:
    """Make a new token, and say whether that ended an old one."""
    ended, _ = Token.objects.filter(user=user).delete()
    token_for(user)
    return bool(ended)
