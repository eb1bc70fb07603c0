"""The steps around every organiser's act on a page: its preview, its confirmation, and taking it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from accounts.access import SignedIn, require_login
from accounts.middleware.idempotency import FORM_FIELD
from core.refusals import Forbidden, Refusal
from leagues.access import find_in
from leagues.models import Entry
from leagues.queries.acts import acts_of
from leagues.services import previews, taking_back
from leagues.views.frame import Frame, desk_frame, go_on

T = TypeVar("T")
# The confirmation has its own of each of these.
NOT_CARRIED = ("csrfmiddlewaretoken", FORM_FIELD, "seen", "expect")


@dataclass
class Step:
    """How an act is put to the organiser."""

    frame: Frame
    # What the button that confirms it says, such as "End the season".
    button: str
    # The URL name of the page to go to afterwards.
    then: str
    # A refusal is shown on this form, so that nothing typed is lost. With none, it is shown at the desk.
    form: BaseForm | None = None

    def ask_first(self, deed: Callable[[], T], news: Callable[[T], str]) -> HttpResponse | None:
        """The preview, or once that is confirmed the deed. None means that a refusal is on the form."""
        if self.frame.request.POST.get("expect"):
            return self.at_once(deed, news)
        return self.show(deed)

    def show(self, deed: Callable[[], object]) -> HttpResponse | None:
        frame, given = self.frame, self.frame.request.POST
        try:
            preview = previews.preview(frame.season, deed, seen=given.get("seen", ""))
        except Refusal as refusal:
            return self._refuse(refusal)
        carried = [(name, value) for name, values in given.lists() if name not in NOT_CARRIED for value in values]
        back = frame.request.path if self.form else reverse("leagues:desk", args=[frame.league.pk])
        frame.league.refresh_from_db()
        return frame.render("leagues/confirm.html", preview=preview, button=self.button, carried=carried, back=back)

    def at_once(
        self, deed: Callable[[], T], news: Callable[[T], str], about: Sequence[Entry] = ()
    ) -> HttpResponse | None:
        """Do it, and say so with a link that takes it back."""
        request, league = self.frame.request, self.frame.league
        seen, expect = request.POST.get("seen", ""), request.POST.get("expect", "")
        own_acts = acts_of(league).filter(line__by=request.user.pk)
        earlier = own_acts.first()
        try:
            sentence = news(previews.perform(self.frame.season, deed, seen=seen, expect=expect, about=about))
        except Refusal as refusal:
            return self._refuse(refusal)
        if act := own_acts.filter(pk__gt=earlier.pk if earlier else 0).first():
            address = reverse("leagues:take_back", args=[league.pk, act.pk])
            sentence = format_html('{} <a href="{}">Take it back</a>', sentence, address)
        messages.success(request, sentence)
        return go_on(request, f"leagues:{self.then}", league.pk)

    def _refuse(self, refusal: Refusal) -> HttpResponse | None:
        if isinstance(refusal, Forbidden):
            raise refusal
        # The deed may have changed these in Python before it was refused.
        self.frame.league.refresh_from_db()
        self.frame.season.refresh_from_db()
        if self.form:
            self.form.add_error(None, refusal.detail)
            return None
        messages.error(self.frame.request, refusal.detail)
        return go_on(self.frame.request, "leagues:desk", self.frame.league.pk)


def effect_panel(frame: Frame, deed: Callable[[], object] | None) -> HttpResponse:
    """A preview that sits under a form and follows what is typed, for acts that must take only one click."""
    context: dict[str, Any] = {}
    try:
        context["preview"] = deed and previews.preview(frame.season, deed)
    except Refusal as refusal:
        context["refusal"] = refusal.detail
    return render(frame.request, "leagues/parts/live_effect.html", context)


@require_login
def take_back(request: SignedIn, pk: int, act: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    found = find_in(acts_of(frame.league).defer(None), act)
    step, news = Step(frame, "Take it back", "desk"), f"Taken back: {found}"
    answer = step.ask_first(lambda: taking_back.take_back(request.user, found), lambda _: news)
    return answer or redirect("leagues:desk", pk)
