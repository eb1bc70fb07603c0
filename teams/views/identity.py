from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedIn, require_login
from core.crests.forms import CrestForm
from core.forms import refusals_on
from teams.access import managed_team
from teams.forms import IdentityForm
from teams.services.identity import set_identity


@require_login
def identity(request: SignedIn, pk: int) -> HttpResponse:
    team = managed_team(request, pk)
    data = request.POST if request.method == "POST" else None
    crest_form, form = CrestForm(data, team.crest), IdentityForm(data, team)
    if crest_form.is_valid() and form.is_valid():
        with refusals_on(form):
            set_identity(request.user, team, crest_form.cleaned_data, form.cleaned_data["motto"], form.names())
            messages.success(request, "Saved. New names are used from the team’s next match.")
            return redirect(team)
    context = {"team": team, "manages": True, "crest_form": crest_form, "form": form}
    return render(request, "teams/identity.html", context)
