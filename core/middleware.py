"""Shows a refusal to someone on a page. Views need not catch them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from core.refusals import REFUSED, Refusal


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        back = request.headers.get("Referer", "")
        if (
            request.method == "POST"
            and error.status != 403
            and url_has_allowed_host_and_scheme(back, request.get_host())
        ):
            messages.error(request, error.detail)
            response: HttpResponse = redirect(back)
        else:
            response = render(request, "refused.html", {"refusal": error}, status=error.status)
        request.META[REFUSED] = True
        return response
