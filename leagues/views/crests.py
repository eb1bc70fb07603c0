from django.http import HttpResponse

from accounts.access import SignedIn, require_login
from core.crests.forms import CrestForm
from leagues.services.crests import set_crest
from leagues.views.frame import desk_frame, done


@require_login
def crest(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    form = CrestForm(request.POST if request.method == "POST" else None, frame.league.crest)
    if form.is_valid():
        set_crest(request.user, frame.league, form.cleaned_data)
        return done(request, "The crest is saved.", "crest", frame.league)
    return frame.render("leagues/desk/crest.html", crest_form=form)
