"""The part of a fixture's page where its game is arranged, and the organiser's nudge."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import posted, posted_number
from core.refusals import Forbidden, Refusal
from leagues.access import find_in
from leagues.forms.arranging import CommentForm, TimeForm
from leagues.models import Fixture
from leagues.queries.arranging import comments_on, own_side, plan_of
from leagues.queries.holdups import holdup_of
from leagues.services import arranging
from leagues.views.frame import desk_frame, go_on

DEEDS = ("comment", "delete_comment", "propose", "accept_time", "drop_time", "call_off_time")


class Arranging:
    """The forms of one fixture's page that arrange its game."""

    def __init__(self, request: SignedIn, fixture: Fixture) -> None:
        self.request, self.fixture = request, fixture
        self.comment = CommentForm(posted(request, "comment"))
        self.time = TimeForm(posted(request, "propose"))

    @property
    def is_asked(self) -> bool:
        return self.request.POST.get("do") in DEEDS

    def answer(self) -> HttpResponse | None:
        """None if a form now shows why nothing was saved."""
        request, fixture = self.request, self.fixture
        if self.comment.is_valid():
            with refusals_on(self.comment, "text"):
                comment = arranging.add_comment(request.user, fixture, self.comment.cleaned_data["text"])
                return redirect(f"{request.path}#comment-{comment.pk}")
        elif self.time.is_valid():
            with refusals_on(self.time, "at"):
                time = arranging.propose_time(request.user, fixture, **self.time.cleaned_data)
                messages.success(request, "That time is agreed." if time.accepted else "Your time is proposed.")
                return redirect(request.path)
        elif not (self.comment.is_bound or self.time.is_bound):
            try:
                messages.success(request, self._press())
            except Forbidden:
                raise
            except Refusal as refusal:
                messages.error(request, refusal.detail)
            return go_on(request, request.path)
        return None

    def _press(self) -> str:
        request, fixture = self.request, self.fixture
        if posted(request, "delete_comment"):
            arranging.delete_comment(request.user, fixture, posted_number(request, "comment"))
            return "The comment is deleted."
        time = posted_number(request, "time")
        if posted(request, "accept_time"):
            arranging.accept_time(request.user, fixture, time)
            return "That time is agreed, and is in the league’s calendar."
        was_agreed = bool(posted(request, "call_off_time"))
        arranging.drop_time(request.user, fixture, time, accepted=was_agreed)
        return "That time is off."

    def context(self, to_play: bool) -> dict[str, Any]:
        user, fixture = self.request.user, self.fixture
        between_players = all(entry.team.owner_id and not entry.team.computer for entry in fixture.sides())
        return {
            "side": own_side(user, fixture),
            "between_players": between_players,
            "plan": plan_of(fixture),
            "late": arranging.within_reach(holdup_of(fixture).waiting_on, user) if to_play else [],
            "comments": comments_on(fixture, user),
            "comment_form": self.comment,
            "time_form": self.time,
        }


@require_POST
@require_login
def nudge(request: SignedIn, pk: int) -> HttpResponse:
    """One fixture's late players, or with no fixture everyone's."""
    season = desk_frame(request, pk).season
    fixture = find_in(season.fixtures.all(), posted_number(request, "fixture")) if "fixture" in request.POST else None
    try:
        nudged = arranging.nudge(request.user, fixture) if fixture else arranging.nudge_everyone(request.user, season)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    else:
        names = ", ".join(map(str, nudged))
        messages.success(request, f"Nudged {names}. It shows on their Home, and goes by email or push if they chose.")
    return go_on(request, "leagues:desk", pk)
