"""What one email or one push says about one or more notices."""

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import Notice
from accounts.services.stop_emails import stop_link

# The topic of every email that carries notices.
NOTICES = "notices"
MOST_LISTED = 20
# With four bytes to a letter, a push still fits the 4,096 bytes that every push service takes.
LONGEST_PUSH_TITLE, LONGEST_PUSH_TEXT = 120, 400


def email_for(notices: list[Notice]) -> tuple[str, str]:
    """Its subject and body."""
    context = {
        "notices": notices[:MOST_LISTED],
        "unlisted": len(notices[MOST_LISTED:]),
        "site": settings.PUBLIC_URL,
        "stop": stop_link(notices[0].user.email),
    }
    return _headline(notices), render_to_string("account/email/notices.txt", context)


def push_for(notices: list[Notice]) -> dict[str, str]:
    """What `static/js/push/worker.js` shows. Notices about different pages lead to Home, which lists what is owed."""
    first, others = notices[0], notices[1:]
    same_page = all(notice.path == first.path for notice in others)
    text = "\n".join(notice.title for notice in others) or first.text
    return {
        "kind": first.kind or "test",
        "title": _shortened(first.title, LONGEST_PUSH_TITLE),
        "body": _shortened(text, LONGEST_PUSH_TEXT),
        "url": first.path if same_page else reverse("home"),
    }


def _headline(notices: list[Notice]) -> str:
    return notices[0].title + (f", and {len(notices) - 1} more" if notices[1:] else "")


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
