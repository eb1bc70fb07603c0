"""The organiser's desk: the teams."""

from django.db import transaction
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import page_of, posted, posted_number
from leagues.access import find_in
from leagues.forms.teams import AddTeamsForm, MoneyForm, ReplacementForm, WithdrawalForm
from leagues.models import Entry
from leagues.services import entries, money, seasons, withdrawals
from leagues.views.frame import desk_frame, done, organised_league

PER_PAGE = 256


@require_login
def teams(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league, season = frame.league, frame.season
    form = AddTeamsForm(season, posted(request, "add"))
    if form.is_valid():
        given = dict(form.cleaned_data)
        with refusals_on(form), transaction.atomic():
            added = [entries.add_team(request.user, season, name, **given) for name in given.pop("names")]
            return done(request, f"Added {', '.join(map(str, added))}.", "teams", league)
    if posted(request, "lots"):
        seasons.draw_lots(request.user, season)
        return done(request, "The lots are drawn.", "teams", league)
    if posted(request, "seeds"):
        # A team given a number that another already has takes it from that team.
        order = list(season.entrants().values_list("pk", flat=True))
        wanted = {entry: posted_number(request, f"seed-{entry}") or place for place, entry in enumerate(order, 1)}
        moved = {entry: wanted[entry] - place for place, entry in enumerate(order, 1)}
        entries.set_seeds(request.user, season, sorted(order, key=lambda entry: (wanted[entry], moved[entry])))
        return done(request, "The seeding is saved.", "teams", league)
    listed = season.entries.exclude(status=Entry.Status.PENDING).select_related("team__owner")
    page = page_of(request, listed.order_by("status", "seed"), PER_PAGE)
    return frame.render("leagues/desk/teams.html", form=form, page=page)


@require_POST
@require_login
def vet(request: SignedIn, pk: int, entry: int) -> HttpResponse:
    league = organised_league(request, pk)
    found = find_in(league.season.entries.filter(status=Entry.Status.PENDING), entry)
    if posted(request, "approve"):
        entries.approve(request.user, found)
        return done(request, f"{found} is in.", "desk", league)
    withdrawals.withdraw(request.user, found)
    return done(request, f"The entry of {found} is declined.", "desk", league)


@require_login
def team(request: SignedIn, pk: int, entry: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league, season = frame.league, frame.season
    found = find_in(season.entries.all(), entry)
    name = found.name
    payment, withdrawal = MoneyForm(posted(request, "money")), WithdrawalForm(posted(request, "withdraw"))
    replacement = ReplacementForm(season, posted(request, "replace"))
    if payment.is_valid():
        with refusals_on(payment):
            given = payment.cleaned_data
            amount = -given["amount"] if given["kind"] == "fine" else given["amount"]
            money.adjust_money(request.user, found, amount, given["reason"])
            return done(request, f"The {given['kind']} is in the ledger of {name}.", "teams", league)
    if withdrawal.is_valid():
        with refusals_on(withdrawal):
            given = dict(withdrawal.cleaned_data)
            withdrawals.withdraw(request.user, found, annul=given.pop("games") == "annul", **given)
            return done(request, f"{name} is out of the season.", "teams", league)
    if replacement.is_valid():
        with refusals_on(replacement):
            withdrawals.replace(request.user, found, **replacement.cleaned_data)
            return done(request, f"{found} takes the place of {name}.", "teams", league)
    return frame.render(
        "leagues/desk/team.html",
        entry=found,
        has_history=withdrawals.has_history(season, found),
        payment=payment,
        withdrawal=withdrawal,
        replacement=replacement,
    )
