"""What this app holds about one account, for its export and its deletion."""

from typing import Any

from accounts.models import User
from moderation.models import Complaint, Kind, QuotedLine


def export_moderation(user: User) -> dict[str, list[Any]]:
    """Reports about the user are left out, because they would give away who sent them."""
    sent = Complaint.objects.filter(reporter=user)
    return {
        "reports_sent": list(sent.values("kind", "name", "reason", "status", "created_at")),
        "word_from_the_owner": list(user.words.values("title", "reason", "created_at")),
    }


def forget_moderation(user: User) -> None:
    user.words.all().delete()
    QuotedLine.objects.filter(author=user).delete()
    Complaint.objects.filter(kind=Kind.PLAYER, thing=user.pk).delete()
    Complaint.objects.filter(reporter=user).update(reporter=None, reason="")
