"""The organiser's desk: the teams."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.pages import page_of, posted, posted_number
from leagues.access import find_in
from leagues.forms.teams import AddTeamsForm, MoneyForm, PointsForm, ReplacementForm, WithdrawalForm
from leagues.models import Entry, Season
from leagues.services import entries, money, points, seasons, taking_back, withdrawals
from leagues.views.acts import Step
from leagues.views.frame import desk_frame

PER_PAGE = 256


@require_login
def teams(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    user, season = request.user, frame.season
    form = AddTeamsForm(season, posted(request, "add"))
    answer = None
    if form.is_valid():
        answer = Step(frame, "Add the teams", "teams", form).at_once(
            lambda: entries.add_teams(user, season, **form.cleaned_data),
            lambda added: f"Added {', '.join(map(str, added))}.",
        )
    elif posted(request, "lots"):
        answer = Step(frame, "Use these lots", "teams").ask_first(
            lambda: seasons.draw_lots(user, season), lambda _: "The lots are drawn."
        )
    elif posted(request, "seeds"):
        order = _typed_order(request, season)
        answer = Step(frame, "Save the seeding", "teams").ask_first(
            lambda: entries.set_seeds(user, season, order), lambda _: "The seeding is saved."
        )
    if answer:
        return answer
    listed = season.entries.exclude(status=Entry.Status.PENDING).select_related("team__owner")
    page = page_of(request, listed.order_by("status", "seed"), PER_PAGE)
    has_paper_teams = season.entrants().filter(team__on_paper=True).exists()
    return frame.render("leagues/desk/teams.html", form=form, page=page, has_paper_teams=has_paper_teams)


def _typed_order(request: SignedIn, season: Season) -> list[int]:
    """A team given a number that another already has takes it from that team."""
    order = list(season.entrants().values_list("pk", flat=True))
    wanted = {entry: posted_number(request, f"seed-{entry}") or place for place, entry in enumerate(order, 1)}
    moved = {entry: wanted[entry] - place for place, entry in enumerate(order, 1)}
    return sorted(order, key=lambda entry: (wanted[entry], moved[entry]))


@require_POST
@require_login
def vet(request: SignedIn, pk: int, entry: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    found = find_in(Entry.objects.filter(season__league=frame.league), entry)
    name = found.name
    if not frame.waiting.filter(pk=entry).exists():
        messages.info(request, f"{name} is no longer waiting for an answer, so nothing was changed.")
        return redirect("leagues:desk", pk)
    if posted(request, "approve"):
        answer = Step(frame, "Approve", "desk").at_once(
            lambda: entries.approve(request.user, found), lambda _: f"{name} is in.", about=[found]
        )
    else:
        answer = Step(frame, f"Decline {name}", "desk").ask_first(
            lambda: withdrawals.withdraw(request.user, found), lambda _: f"The entry of {name} is declined."
        )
    return answer or redirect("leagues:desk", pk)


@require_login
def team(request: SignedIn, pk: int, entry: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    user, season = request.user, frame.season
    shown = find_in(season.entries.all(), entry)
    # A preview changes the entry that it is given.
    found, name = copy(shown), shown.name
    payment, adjustment = MoneyForm(posted(request, "money")), PointsForm(posted(request, "points"))
    withdrawal = WithdrawalForm(posted(request, "withdraw"))
    replacement = ReplacementForm(season, posted(request, "replace"))
    answer = None
    if payment.is_valid():
        answer = Step(frame, "Put it in the ledger", "teams", payment).ask_first(
            lambda: money.adjust_money(user, found, payment.signed_amount(), payment.cleaned_data["reason"]),
            lambda _: f"The {payment.cleaned_data['kind']} is in the ledger of {name}.",
        )
    elif adjustment.is_valid():
        answer = Step(frame, "Put it in the table", "detail", adjustment).ask_first(
            lambda: points.adjust_points(user, found, adjustment.signed_points(), adjustment.cleaned_data["reason"]),
            lambda made: f"{name} has had {made}.",
        )
    elif withdrawal.is_valid():
        answer = Step(frame, f"Take {name} out", "teams", withdrawal).ask_first(
            lambda: withdrawals.withdraw(user, found, **withdrawal.terms()), lambda _: f"{name} is out of the season."
        )
    elif replacement.is_valid():
        answer = Step(frame, f"Replace {name}", "teams", replacement).ask_first(
            lambda: withdrawals.replace(user, found, **replacement.cleaned_data),
            lambda taken: f"{taken} takes the place of {name}.",
        )
    elif posted(request, "reinstate"):
        answer = Step(frame, f"Reinstate {name}", "teams").ask_first(
            lambda: taking_back.reinstate(user, frame.league, entry), lambda _: f"{name} is back in the season."
        )
    return answer or frame.render(
        "leagues/desk/team.html",
        entry=shown,
        has_history=withdrawals.has_history(season, shown),
        payment=payment,
        adjustment=adjustment,
        withdrawal=withdrawal,
        replacement=replacement,
    )
