"""Where a user's emails go, and whether they want one for each turn."""

from accounts.models import User


def save_mail_settings(user: User, email: str, email_turns: bool) -> None:
    user.email, user.email_turns = email, email_turns
    # Only these fields, so that a password changed this instant is not put back.
    user.save(update_fields=["email", "email_turns"])
