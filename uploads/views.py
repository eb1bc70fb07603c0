from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from uploads.models import Picture


@require_safe
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    png = get_object_or_404(Picture.objects.defer(None), digest=digest).png
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(bytes(png), content_type="image/png", headers=headers)
