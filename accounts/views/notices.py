"""Choosing notices, the devices that get them, and confirming an address."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_account
from accounts.forms import NoticesForm
from accounts.models import Device, User
from accounts.services import devices
from accounts.services.mail_settings import ask_to_confirm, confirm_by_link, user_of_link
from accounts.services.notices import save_choices
from accounts.services.push_key import public_push_key
from accounts.services.stop_emails import is_stopped


@never_cache
@require_account
def notices(request: SignedIn) -> HttpResponse:
    form = NoticesForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        save_choices(request.user, form.choices())
        messages.success(request, "Your choices are saved.")
        return redirect("notices")
    context = {
        "form": form,
        "devices": request.user.devices.all(),
        "push_key": public_push_key(),
        "stopped": is_stopped(request.user.email),
    }
    return render(request, "account/notices.html", context)


@require_POST
@require_account
def add_device(request: SignedIn) -> HttpResponse:
    _save_subscription(request)
    messages.success(request, "Push is on for this device.")
    return redirect("notices")


@never_cache
@require_account
def renew_device(request: SignedIn) -> HttpResponse:
    """For the service worker, which asks what the site has for its browser, and posts a subscription that differs.

    It renews only a device that is still listed, so one that was turned off stays off.
    """
    own = _own_device(request)
    if request.method != "POST":
        known = own and {"fingerprint": own.fingerprint, "lapsed": own.lapsed}
        return JsonResponse({"device": known, "key": public_push_key(), "csrf": get_token(request)})
    if own or request.user.devices.filter(url=request.POST.get("endpoint", "")).exists():
        _save_subscription(request)
    return HttpResponse(status=204)


def _own_device(request: SignedIn) -> Device | None:
    return request.user.devices.filter(pk=request.session.get(devices.SESSION_KEY, 0)).first()


def _save_subscription(request: SignedIn) -> None:
    endpoint, public_key, auth_secret = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    name = devices.device_name(request.headers.get("User-Agent", ""))
    device = devices.add_device(request.user, endpoint, public_key, auth_secret, name, replaces=_own_device(request))
    request.session[devices.SESSION_KEY] = device.pk


@require_POST
@require_account
def change_device(request: SignedIn, device: int) -> HttpResponse:
    found = devices.find_device(request.user, device)
    if "remove" in request.POST:
        found.delete()
        messages.success(request, f"Push is off for {found}.")
    else:
        devices.send_test_push(found)
        messages.success(request, f"A test is on its way to {found}.")
    return redirect("notices")


@cache_control(no_cache=True)
def push_worker(request: HttpRequest) -> HttpResponse:
    """Served from here because a static file cannot carry the header that lets it open any of the site's pages."""
    script = (settings.ASSETS_DIR / "static/js/push/worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8", headers={"Service-Worker-Allowed": "/"})


@require_POST
@require_account
def send_confirmation(request: SignedIn) -> HttpResponse:
    ask_to_confirm(request.user)
    messages.success(request, f"A link is on its way to {request.user.email}.")
    return redirect("account")


@never_cache
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """Opening the link changes nothing, since some mail programs open every link by themselves."""
    if request.method == "POST":
        confirm_by_link(key)
    reader = user_of_link(key)
    context = {"reader": reader, "confirmed": reader.email_status == User.EmailStatus.CONFIRMED}
    return render(request, "account/confirm_email.html", context)
