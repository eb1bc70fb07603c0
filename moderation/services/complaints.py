"""Sending a report, and closing it."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Notice, User
from accounts.services.notices import notify, withdraw_notices
from core.rate_limits import limit
from core.refusals import Conflict, Missing, Refusal
from matches.broadcast import announce_change
from moderation.access import require_site_owner, site_owners
from moderation.models import MESSAGES, Complaint, LogLine, QuotedLine
from moderation.queries.complaints import waiting
from moderation.queries.reportable import conversation_around
from moderation.queries.things import Thing
from moderation.services.log import clean_reason, tell

# The `about` of the one notice that stands for the whole queue.
QUEUE = 0
OUTCOMES = {
    Complaint.Status.UPHELD: "The site’s owner has acted on the {} that you reported",
    Complaint.Status.DISMISSED: "The site’s owner has looked at the {} that you reported, and taken no action",
}


@transaction.atomic
def report(user: User, thing: Thing, reason: str = "") -> Complaint:
    """`thing` comes from `find_reportable`. Reporting it again while the first report waits only adds the reason."""
    if thing.makers == [user]:
        raise Refusal("your_own", f"You cannot report your own {'account' if thing.row == user else thing.noun}.")
    reason = clean_reason(reason)
    limit("report", user.pk)
    User.objects.select_for_update(no_key=True).values("pk").get(pk=user.pk)
    if earlier := waiting().filter(kind=thing.kind, thing=thing.id, reporter=user).first():
        if reason not in earlier.reason:
            earlier.reason = clean_reason(f"{earlier.reason}\n{reason}")
            earlier.save(update_fields=["reason"])
        return earlier
    is_message = thing.kind in MESSAGES
    complaint = Complaint.objects.create(
        kind=thing.kind,
        thing=thing.id,
        reporter=user,
        accused=next((maker for maker in thing.makers if maker != user), None),
        reason=reason,
        name=thing.name,
        words="" if is_message else thing.words,
    )
    QuotedLine.objects.bulk_create(
        QuotedLine(
            complaint=complaint, author_id=said.author_id, message=said.pk, text=said.text, said_at=said.created_at
        )
        for said in (conversation_around(thing.row) if is_message else [])
    )
    title, path = "A player has sent a report", reverse("moderation:reports")
    notify(site_owners(), Notice.Kind.MODERATION, about=QUEUE, title=title, path=path)
    _announce_queue()
    return complaint


@transaction.atomic
def dismiss(user: User, pk: int) -> None:
    require_site_owner(user)
    complaint = Complaint.objects.select_for_update().filter(pk=pk).first()
    if complaint is None:
        raise Missing("not_found", "There is no such report.")
    if complaint.status != Complaint.Status.OPEN:
        raise Conflict("already_closed", "That report has already been dealt with.")
    close(Complaint.objects.filter(pk=pk), Complaint.Status.DISMISSED)
    noun = complaint.get_kind_display()
    named = complaint.name and complaint.kind != "player"
    text = f"Dismissed a report of the {noun} “{complaint.name}”" if named else "Dismissed a report about"
    about = None if named else complaint.accused
    LogLine.objects.create(by=user, kind=complaint.kind, thing=complaint.thing, text=text, about=about)


def close(complaints: QuerySet[Complaint], status: Complaint.Status) -> None:
    """Each reporter learns whether anything was done, but not what."""
    for complaint in complaints.select_related("reporter"):
        if complaint.reporter and not complaint.reporter.is_superuser:
            tell([complaint.reporter], OUTCOMES[status].format(complaint.get_kind_display()))
    if complaints.update(status=status):
        if not waiting().exists():
            withdraw_notices(Notice.Kind.MODERATION, QUEUE)
        _announce_queue()


def _announce_queue() -> None:
    announce_change(*(f"player:{owner.pk}" for owner in site_owners()))
