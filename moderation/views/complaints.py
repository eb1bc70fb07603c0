"""The Report button, the owner's queue, and what players hear back."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import page_of, posted, posted_number, way_back
from matches.access import find_match
from matches.queries.chat import messages_for
from moderation.access import site_owners_page
from moderation.forms.things import ReportForm
from moderation.queries.complaints import queue, with_things
from moderation.queries.reportable import LINES_AFTER, LINES_BEFORE, find_reportable, reportable_in
from moderation.queries.things import kind_or_404
from moderation.services import complaints
from moderation.services.log import mark_read

PER_PAGE = 20


@require_login
def report(request: SignedIn, kind: str, thing: str) -> HttpResponse:
    found = find_reportable(request.user, kind_or_404(kind), thing, request.GET.get("invitation", ""))
    back = way_back(request).get("next", reverse("home"))
    form = ReportForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            complaints.report(request.user, found, form.cleaned_data["reason"])
            messages.success(request, "Thank you. The site’s owner has your report, and you will hear back.")
            return redirect(back)
    context = {"thing": found, "form": form, "back": back, "before": LINES_BEFORE, "after": LINES_AFTER}
    return render(request, "moderation/report.html", context)


@require_safe
def report_in_match(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code, request.user)
    seat = next((seat for seat in match.seats.all() if seat.user and seat.user == request.user), None)
    heard: Any = messages_for(seat).exclude(author=seat.user_id).order_by("-pk") if seat else []
    things, page = reportable_in(match, request.user), page_of(request, heard, PER_PAGE)
    return render(request, "moderation/report_in_match.html", {"reported_match": match, "things": things, "page": page})


@site_owners_page
def reports(request: SignedIn) -> HttpResponse:
    if posted(request, "dismiss"):
        complaints.dismiss(request.user, posted_number(request, "report"))
        messages.success(request, "The report is dismissed.")
        return redirect("moderation:reports")
    closed = "closed" in request.GET
    page = page_of(request, queue(closed), PER_PAGE)
    context = {"tab": "reports", "closed": closed, "page": page, "cases": with_things(page)}
    return render(request, "moderation/reports.html", context)


@require_login
def words(request: SignedIn) -> HttpResponse:
    if request.method == "POST":
        mark_read(request.user, posted_number(request, "newest"))
        return redirect("home")
    told = request.user.words.all()
    context = {"page": page_of(request, told, PER_PAGE), "newest_unread": told.filter(read=False).first()}
    return render(request, "moderation/words.html", context)
