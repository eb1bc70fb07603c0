"""Shows a refusal to someone on a page. Views need not catch them."""

import logging
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from core.refusals import REFUSED, Refusal, SignInFirst
from core.shortages import database_refusal

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database failed a request: %s", error)
            return database_failure(request)
        if not isinstance(error, Refusal):
            return None
        back = request.headers.get("Referer", "")
        from_our_page = url_has_allowed_host_and_scheme(back, request.get_host())
        response: HttpResponse
        if isinstance(error, SignInFirst):
            messages.info(request, error.detail)
            page = urlsplit(back)._replace(scheme="", netloc="").geturl() if from_our_page else "/"
            response = redirect_to_login(page)
        elif request.method == "POST" and error.status != 403 and from_our_page:
            messages.error(request, error.detail)
            response = redirect(back)
        else:
            response = render(request, "refused.html", {"refusal": error}, status=error.status)
        request.META[REFUSED] = True
        return response


def database_failure(request: HttpRequest) -> HttpResponse:
    refusal = database_refusal()
    if request.path.startswith("/api/"):
        return JsonResponse({"code": refusal.code, "detail": refusal.detail}, status=refusal.status)
    # Drawn without the request, because finding its user would need the database.
    return HttpResponse(render_to_string("refused.html", {"refusal": refusal}), status=refusal.status)
