from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import SignedIn, require_login
from core.pages import posted
from leagues.queries.seasons import has_played
from leagues.services.archiving import archive_league, delete_league
from leagues.views.frame import desk_frame, done


@require_login
def archive(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league = frame.league
    if posted(request, "archive"):
        # A page that was drawn before this season began did not warn that it would end.
        archive_league(request.user, league, end_season=request.POST.get("ending") == str(frame.season.number))
        return done(request, f"{league} is archived.", "detail", league)
    if posted(request, "restore"):
        archive_league(request.user, league, archived=False)
        return done(request, f"{league} is back from the archive.", "desk", league)
    if posted(request, "delete"):
        delete_league(request.user, league)
        messages.success(request, f"{league} is deleted.")
        return redirect("leagues:list")
    return frame.render("leagues/desk/archive.html", played=has_played(league))
