"""Whether this worker could save a move now. It writes nothing, and goes by the pulse that the worker writes anyway."""

from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import job_watch
from core.shortages import Fault, shortage
from matches.workers import this_worker


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    fault = shortage() or _database_fault()
    # Only an ASGI server has sockets and background work.
    if not fault and isinstance(request, ASGIRequest):
        fault = _worker_fault()
    if fault:
        return JsonResponse(fault._asdict(), status=503)
    return JsonResponse({"status": "ok"})


def _database_fault() -> Fault | None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except (DatabaseError, InterfaceError):
        return Fault("database_down", "The database does not answer.")
    return None


def _worker_fault() -> Fault | None:
    if not job_watch.is_running():
        return Fault("jobs_stopped", "No background work is running.")
    if stopped := job_watch.stopped_jobs():
        return Fault("jobs_stopped", f"This background work is stuck or keeps failing: {', '.join(stopped)}.")
    if not this_worker.can_save():
        return Fault("cannot_save", "The database answers, but nothing is being saved.")
    return None
