from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedIn, require_login
from core.pages import posted
from teams.access import managed_team
from teams.queries.archiving import has_played, why_busy
from teams.services.archiving import archive_team, delete_team


@require_login
def archive(request: SignedIn, pk: int) -> HttpResponse:
    team = managed_team(request, pk)
    if posted(request, "archive"):
        archive_team(request.user, team)
        messages.success(request, f"{team} is archived.")
        return redirect("teams:list")
    if posted(request, "restore"):
        archive_team(request.user, team, archived=False)
        messages.success(request, f"{team} is back among your teams.")
        return redirect(team)
    if posted(request, "delete"):
        delete_team(request.user, team)
        messages.success(request, f"{team} is deleted.")
        return redirect("teams:list")
    return render(request, "teams/archive.html", {"team": team, "played": has_played(team), "busy": why_busy(team)})
