"""The account's own pages. allauth supplies signing in and up, and passwords."""

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from rest_framework.authtoken.models import Token

from accounts.access import SignedIn, require_account
from accounts.forms import FirstAdminForm, MailForm
from accounts.models import StoppedAddress
from accounts.services.first_admin import check_key, make_first_admin
from accounts.services.guests import guest_of
from accounts.services.stop_emails import digest_in


@never_cache
@require_account
def account(request: SignedIn) -> HttpResponse:
    form = MailForm(request.POST if request.method == "POST" else None, instance=request.user)
    if form.is_valid():
        # Only these fields, so that a password changed this instant is not put back.
        form.instance.save(update_fields=list(form.fields))
        messages.success(request, "Your email settings are saved.")
        return redirect("account")
    token = Token.objects.filter(user=request.user).first()
    return render(request, "account/account.html", {"form": form, "token": token})


@require_POST
@require_account
@transaction.atomic
def renew_token(request: SignedIn) -> HttpResponse:
    replaced, _ = Token.objects.filter(user=request.user).delete()
    Token.objects.get_or_create(user=request.user)
    messages.success(request, "You have a new token, and the old one no longer works." if replaced else "Token made.")
    return redirect("account")


@never_cache
def first_admin(request: HttpRequest, key: str) -> HttpResponse:
    check_key(key)
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.account(guest_of(request))
        make_first_admin(key, user)
        login(request, user)
        messages.success(request, "You are this site's admin. The Workbench is where you change the games' tables.")
        return redirect("home")
    return render(request, "account/first_admin.html", {"form": form})


@csrf_exempt
@never_cache
def stop_emails(request: HttpRequest, key: str) -> HttpResponse:
    """The key is the proof, so a mail program's own "unsubscribe" button can post here. Opening it changes nothing."""
    digest = digest_in(key)
    stops = StoppedAddress.objects.filter(digest=digest)
    if request.method == "POST" and "resume" in request.POST:
        stops.delete()
    elif request.method == "POST":
        StoppedAddress.objects.get_or_create(digest=digest)
    return render(request, "account/stop_emails.html", {"stopped": stops.exists()})
