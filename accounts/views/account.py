"""The account's own pages. allauth supplies signing in and up, and passwords."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from rest_framework.authtoken.models import Token

from accounts.access import SignedIn, require_account
from accounts.forms import FirstAdminForm, MailForm
from accounts.services import tokens
from accounts.services.first_admin import check_key, make_first_admin
from accounts.services.guests import guest_of
from accounts.services.mail_settings import offer_to_confirm, save_mail_settings
from accounts.services.stop_emails import is_link_stopped, is_stopped, resume_by_link, stop_by_link


@never_cache
@require_account
def account(request: SignedIn) -> HttpResponse:
    saved = {"email": request.user.email, "email_turns": request.user.email_turns}
    form = MailForm(request.POST if request.method == "POST" else None, initial=saved)
    if form.is_valid():
        save_mail_settings(request.user, **form.cleaned_data)
        messages.success(request, "Your email settings are saved.")
        return redirect("account")
    token = Token.objects.filter(user=request.user).first()
    context = {"form": form, "token": token, "stopped": is_stopped(request.user.email)}
    return render(request, "account/account.html", context)


@require_POST
@require_account
def renew_token(request: SignedIn) -> HttpResponse:
    replaced = tokens.renew_token(request.user)
    messages.success(request, "You have a new token, and the old one no longer works." if replaced else "Token made.")
    return redirect("account")


@never_cache
def first_admin(request: HttpRequest, key: str) -> HttpResponse:
    check_key(key)
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.account(guest_of(request))
        make_first_admin(key, user)
        offer_to_confirm(user)
        login(request, user)
        messages.success(request, "You are this site's admin. The Workbench is where you change the games' tables.")
        return redirect("home")
    return render(request, "account/first_admin.html", {"form": form})


@csrf_exempt
@never_cache
def stop_emails(request: HttpRequest, key: str) -> HttpResponse:
    """The key is the proof, so a mail program's own "unsubscribe" button can post here. Opening it changes nothing."""
    if request.method == "POST" and "resume" in request.POST:
        resume_by_link(key)
    elif request.method == "POST":
        stop_by_link(key)
    return render(request, "account/stop_emails.html", {"stopped": is_link_stopped(key)})
