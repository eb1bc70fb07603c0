"""Taking your data, and leaving."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import SignedIn, require_login
from accounts.services.first_admin import is_only_admin
from core.forms import refusals_on
from core.rate_limits import limit
from matches.models import Match
from matches.queries.lists import under_way
from paperworlds.forms import DeletionForm
from paperworlds.queries.account_export import export_account
from paperworlds.services.account_deletion import delete_account


@never_cache
@require_login
def export(request: SignedIn) -> HttpResponse:
    limit("export", request.user.pk)
    return JsonResponse(
        export_account(request.user),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="paperworlds-account.json"'},
    )


@require_login
def delete(request: SignedIn) -> HttpResponse:
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if not request.user.has_usable_password():
        del form.fields["password"]
    only_admin = is_only_admin(request.user)
    if not only_admin:
        del form.fields["allow_no_admin"]
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            delete_account(request.user, given.get("password", ""), allow_no_admin=given.get("allow_no_admin", False))
            logout(request)
            messages.success(request, "Your account is deleted. Thank you for playing.")
            return redirect("home")
    live = under_way(request.user).filter(status=Match.Status.LIVE).count()
    return render(request, "pages/delete_account.html", {"form": form, "live": live, "only_admin": only_admin})
