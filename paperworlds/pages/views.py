from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import SignedIn, signed_in
from accounts.form_errors import refusals_on
from games.rules.registry import rulebooks
from matches.models import Match, Seat
from matches.queries import under_way
from paperworlds.pages.deletion import delete_account
from paperworlds.pages.export import export_account


class DeletionForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


# Becoming a guest changes the CSRF token, so Back must not bring up the page as it was.
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    to_move = Seat.objects.filter(match__status=Match.Status.LIVE, side=F("match__turn"))
    your_turn = to_move.filter(user=request.user).count() if request.user.is_authenticated else 0
    return render(request, "pages/home.html", {"books": rulebooks(), "your_turn": your_turn})


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/rules.html", {"books": rulebooks()})


@never_cache
@signed_in
def export(request: SignedIn) -> HttpResponse:
    return JsonResponse(
        export_account(request.user),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="paperworlds-account.json"'},
    )


@signed_in
def delete(request: SignedIn) -> HttpResponse:
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if not request.user.has_usable_password():
        del form.fields["password"]
    if form.is_valid():
        with refusals_on(form):
            delete_account(request.user, form.cleaned_data.get("password", ""))
            logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("home")
    live = under_way(request.user).filter(status=Match.Status.LIVE).count()
    return render(request, "pages/delete_account.html", {"form": form, "live": live})
