"""The status page, where the owner also plans and asks for backups."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import SignedIn
from moderation.access import site_owners_page
from moderation.forms.backups import BackupPlanForm
from moderation.queries.status import site_status
from moderation.services.backups import ask_for_backup, change_plan


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@site_owners_page
def status(request: SignedIn) -> HttpResponse:
    now = site_status()
    initial = {"every_hours": now.backups.every_hours, "keep": now.backups.keep}
    form = BackupPlanForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        change_plan(request.user, **form.cleaned_data)
        messages.success(request, "The schedule is saved.")
        return redirect("moderation:status")
    return render(request, "moderation/status.html", {"tab": "status", "status": now, "form": form})


@require_POST
@site_owners_page
def back_up_now(request: SignedIn) -> HttpResponse:
    ask_for_backup(request.user)
    return redirect("moderation:status")
