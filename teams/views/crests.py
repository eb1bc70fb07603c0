from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core.crests.design import read_crest
from core.crests.drawing import draw_crest

A_MONTH = 30 * 24 * 3600


@require_safe
@cache_control(public=True, max_age=A_MONTH, immutable=True)
def crest_picture(request: HttpRequest, design: str) -> HttpResponse:
    """The address spells out the design, so it says nothing of whose crest it is and needs no database."""
    crest = read_crest(design)
    if crest is None:
        raise Http404
    return HttpResponse(draw_crest(crest), content_type="image/svg+xml")
