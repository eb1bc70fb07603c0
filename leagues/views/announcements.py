"""A league's announcements, which its organisers write on the page where everyone reads them."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from accounts.models import User
from core.forms import refusals_on
from core.pages import page_of, posted, posted_number
from leagues.access import find_in, find_league, require_organiser
from leagues.forms.arranging import AnnouncementForm
from leagues.services.announcements import amend, announce, delete_announcement, mark_read
from leagues.views.frame import Frame, done, go_on, league_frame

PER_PAGE = 20


def announcements(request: HttpRequest, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "detail")
    league = frame.league
    form = AnnouncementForm(posted(request, "announce"))
    edit = AnnouncementForm(posted(request, "edit"))
    if request.method == "POST":
        require_organiser(request.user, league)
        assert isinstance(request.user, User)
        if news := _write(request.user, frame, form, edit):
            return done(request, news, "announcements", league)
    page = page_of(request, league.shown_announcements().select_related("author"), PER_PAGE)
    unread = league.announcements.filter(unread_by=request.user) if isinstance(request.user, User) else None
    editing = posted_number(request, "announcement") if edit.is_bound else None
    context = {"page": page, "form": form, "edit": edit, "editing": editing}
    return frame.render("leagues/announcements.html", newest_unread=unread and unread.latest("pk"), **context)


@require_POST
@require_login
def read(request: SignedIn, pk: int, announcement: int) -> HttpResponse:
    """Those before it are cleared too, but not any made since the page was drawn."""
    made = find_league(request.user, pk).announcements.only("pk")
    mark_read(request.user, made.filter(pk__lte=find_in(made, announcement).pk))
    return go_on(request, "leagues:detail", pk)


def _write(user: User, frame: Frame, form: AnnouncementForm, edit: AnnouncementForm) -> str:
    """What was done, or nothing if a form now shows why not."""
    request = frame.request
    if form.is_bound:
        if form.is_valid():
            with refusals_on(form):
                announce(user, frame.league, **form.cleaned_data)
                return "It is posted, and goes to the players by email or push if they chose."
        return ""
    found = find_in(frame.league.shown_announcements(), posted_number(request, "announcement"))
    if edit.is_valid():
        with refusals_on(edit):
            amend(user, found, text=edit.cleaned_data["text"])
            return "The announcement is changed."
    elif posted(request, "delete"):
        delete_announcement(user, found)
        return "The announcement is deleted."
    elif posted(request, "pin") or posted(request, "unpin"):
        amend(user, found, pinned=bool(posted(request, "pin")))
        return "It is pinned." if found.pinned else "It is no longer pinned."
    return ""
