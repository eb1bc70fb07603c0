"""Django's sessions, kept alive by use and safe from another site on the same host."""

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from accounts.services.sessions import SessionStore, own_cookie_name


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(request.COOKIES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = getattr(request, "session", None)
        if not isinstance(session, SessionStore) or not session.accessed:
            return response
        response = super().process_response(request, response)
        if response.status_code >= 500 and not session.is_empty():
            return response

        shared, own = settings.SESSION_COOKIE_NAME, own_cookie_name()
        saved = response.cookies.pop(shared, None) is not None
        # Anything else in the shared cookie is another site's, and may be all that a guest there has.
        shared_is_ours = request.COOKIES.get(shared) in (None, session.found_key, request.COOKIES.get(own))
        names = [shared, own] if shared_is_ours else [own]
        if session.is_empty():
            for name in request.COOKIES.keys() & names:
                response.delete_cookie(name, samesite="Lax")
        elif saved or session.renew():
            for name in names:
                _set_cookie(response, name, session)
        elif request.COOKIES.get(own) != session.session_key:
            _set_cookie(response, own, session)
        return response


def _set_cookie(response: HttpResponse, name: str, session: SessionStore) -> None:
    response.set_cookie(
        name,
        session.session_key or "",
        max_age=session.get_expiry_age(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
