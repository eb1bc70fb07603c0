import re
import secrets

import pytest
from django.test import Client
from rest_framework.authtoken.models import Token

from accounts.models import User
from accounts.services.first_admin import first_admin_path
from accounts.services.mail_queue import deliver_mail
from tests.support.pages import words
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
PLAY_NOW = {"game": "arena", "opponent": "computer", "level": "easy"}


def whose(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_signing_up_takes_a_name_and_a_password_and_signs_in(client):
    response = client.post("/accounts/signup/", {"username": "Åsa", "password1": PASSWORD})
    assert response.url == "/play/"
    assert whose(client).username == "Åsa"


@pytest.mark.parametrize(
    ("username", "password", "reason"),
    [
        ("OWNER", PASSWORD, "That username is taken"),
        ("Guest 1234", PASSWORD, "Enter a valid username"),
        ("newcomer", "short", "at least 8 characters"),
        ("newcomer", "newcomer", "too similar to the username"),
    ],
)
def test_page_and_api_refuse_a_bad_account_alike(client, api, owner, username, password, reason):
    assert reason in words(client.post("/accounts/signup/", {"username": username, "password1": password}))
    refused = api().post("/api/v1/auth/register/", {"username": username, "password": password})
    assert refused.status_code == 400
    assert reason in refused.json()["detail"]
    assert User.objects.count() == 1


def test_registering_gives_the_token_that_the_password_also_fetches(api):
    credentials = {"username": "robot", "password": "password123"}
    made, fetched = api().post("/api/v1/auth/register/", credentials), api().post("/api/v1/auth/token/", credentials)
    assert (made.status_code, fetched.status_code) == (201, 200)
    assert made.json() == fetched.json()
    mine = api().get("/api/v1/account/export/", headers={"Authorization": f"Token {made.json()['token']}"})
    assert mine.json()["account"]["username"] == "robot"


@pytest.mark.parametrize(
    "body", [{"username": "owner", "password": "wrong"}, {"username": "a\x00", "password": "x"}, {"username": []}, {}]
)
def test_no_token_without_the_right_password(api, owner, body):
    response = api().post("/api/v1/auth/token/", body)
    assert response.status_code == 400
    assert {"code", "detail"} <= response.json().keys()


def test_a_closed_account_gets_no_token(api, owner):
    User.objects.update(is_active=False)
    assert api().post("/api/v1/auth/token/", {"username": "owner", "password": PASSWORD}).status_code == 400


def test_a_renewed_token_replaces_the_old_one(browse, api, owner):
    old = api().post("/api/v1/auth/token/", {"username": "owner", "password": PASSWORD}).json()["token"]
    page = browse(owner).post("/accounts/token/", follow=True)
    new = page.context["token"].key
    statuses = [api().get("/api/v1/account/export/", headers={"Authorization": f"Token {key}"}) for key in (old, new)]
    assert [response.status_code for response in statuses] == [401, 200]


def test_the_account_page_saves_email_settings(browse, owner):
    browse(owner).post("/accounts/", {"email": "owner@example.com"})
    owner.refresh_from_db()
    assert (owner.email, owner.email_turns) == ("owner@example.com", False)


def test_changing_the_password_ends_the_token(browse, owner):
    Token.objects.create(user=owner)
    change = {"oldpassword": PASSWORD, "password1": "glue and card", "password2": "glue and card"}
    assert "Your password is changed" in words(browse(owner).post("/accounts/password/change/", change, follow=True))
    owner.refresh_from_db()
    assert owner.check_password("glue and card")
    assert not Token.objects.exists()


def test_without_a_mail_server_a_reset_says_whom_to_ask(client, settings):
    settings.MAIL_ENABLED = False
    assert "Ask whoever runs it" in words(client.get("/accounts/password/reset/"))
    assert "email" not in client.get("/accounts/signup/").context["form"].fields


def test_a_reset_link_sets_a_password_once(client, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    Client().post("/accounts/signup/", {"username": "forgetful", "password1": PASSWORD, "email": "f@example.com"})
    deliver_mail()
    client.post(re.search(r"/accounts/confirm-email/\S+", mailoutbox.pop().body)[0])
    for address in ("stranger@example.com", "f@example.com"):
        assert "Check your email" in words(client.post("/accounts/password/reset/", {"email": address}, follow=True))
    deliver_mail()
    (mail,) = mailoutbox
    link = re.search(r"http://\S+", mail.body)[0]
    done = client.post(client.get(link).url, {"password1": "glue and card", "password2": "glue and card"}, follow=True)
    assert "Your password is changed" in words(done)
    assert User.objects.get().check_password("glue and card")
    assert "has been used" in words(Client().get(link, follow=True))


def test_a_guest_who_signs_up_keeps_their_team_and_match(client):
    client.post("/play/now/", PLAY_NOW)
    guest = whose(client)
    assert client.get("/accounts/").url.startswith("/accounts/signup/")
    client.post("/accounts/signup/", {"username": "keeper", "password1": PASSWORD})
    user = whose(client)
    assert (user.pk, user.username, user.is_guest) == (guest.pk, "keeper", False)
    assert (user.teams.count(), user.seats.count()) == (1, 1)


def test_a_guest_who_signs_in_brings_their_team_and_match(client, owner, marines):
    seat = client.post("/play/now/", PLAY_NOW).url
    guest = whose(client)
    page = client.post("/accounts/login/", {"login": "owner", "password": PASSWORD}, follow=True)
    assert "are now in this account" in words(page)
    assert (owner.teams.count(), guest.teams.count()) == (2, 0)
    assert "Start the match" in words(client.get(seat))


def test_a_wrong_password_leaves_a_guest_as_they_were(client, owner):
    client.post("/play/now/", PLAY_NOW)
    assert "do not match" in words(client.post("/accounts/login/", {"login": "owner", "password": "wrong"}))
    assert whose(client).teams.count() == 1
    assert not owner.teams.exists()


def test_the_first_admins_link_works_once(client):
    path = first_admin_path()
    assert first_admin_path() == path
    assert client.get(f"{path[:-5]}zzzz/").status_code == 404
    assert "too common" in words(client.post(path, {"username": "boss", "password1": "password123"}))
    client.post(path, {"username": "boss", "password1": PASSWORD})
    assert whose(client).is_superuser
    assert first_admin_path() is None
    assert Client().post(path, {"username": "late", "password1": PASSWORD}).status_code == 404


def test_a_used_link_stays_dead_when_the_admin_is_gone(client):
    path = first_admin_path()
    client.post(path, {"username": "boss", "password1": PASSWORD})
    User.objects.update(is_superuser=False)
    assert first_admin_path() not in (None, path)
    assert Client().get(path).status_code == 404


@pytest.mark.parametrize(
    ("url", "fields", "allowed"),
    [
        ("/accounts/login/", lambda n: {"login": f"name{n}", "password": "x"}, 120),
        ("/admin/login/", lambda n: {"username": f"name{n}", "password": "x"}, 120),
        ("/api/v1/auth/token/", lambda n: {"username": f"name{n}", "password": "x"}, 120),
        ("/accounts/signup/", lambda n: {"username": f"name{n}", "password1": PASSWORD}, 150),
        ("/api/v1/auth/register/", lambda n: {"username": f"name{n}", "password": PASSWORD}, 150),
        ("/play/now/", lambda n: PLAY_NOW | {"game": "paperfield", "opponent": "friend"}, 150),
    ],
)
def test_one_address_cannot_try_without_end(settings, url, fields, allowed):
    # Counts outlive a test, so each has an address of its own.
    caller = Client(REMOTE_ADDR=f"fd00::{secrets.token_hex(2)}:{secrets.token_hex(2)}")
    encoding = {"content_type": "application/json"} if url.startswith("/api/") else {}

    def attempt(number):
        caller.cookies.clear()
        return caller.post(url, fields(number), **encoding).status_code

    settings.RATE_LIMITS = True
    assert [attempt(number) for number in range(allowed + 1)].index(429) == allowed
    settings.RATE_LIMITS = False
    assert attempt(999) != 429
