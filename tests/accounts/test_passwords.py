import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from threading import Barrier, Semaphore
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.test import Client
from rest_framework.authtoken.models import Token

from accounts.models import User
from accounts.services.mail_queue import deliver_mail
from accounts.services.passwords import try_password
from core.refusals import TooFast
from tests.support.pages import words
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
NEW_PASSWORD = {"password1": "glue and card", "password2": "glue and card"}


@pytest.fixture
def reset_links(settings, mailoutbox, owner):
    """`reset_links(address)` asks for a reset, and gives the links that arrive."""
    settings.MAIL_ENABLED, owner.email = True, "Old@example.com"
    owner.save()

    def ask(address):
        mailoutbox.clear()
        Client().post("/accounts/password/reset/", {"email": address})
        deliver_mail()
        return [re.search(r"http://\S+", mail.body)[0] for mail in mailoutbox if "/password/reset/" in mail.body]

    return ask


@pytest.fixture
def router(settings):
    """`router(name, password)` signs in from one address, which is this test's own since counts outlive a test."""
    settings.RATE_LIMITS = True
    address = f"fd00::{secrets.token_hex(2)}:{secrets.token_hex(2)}"

    def sign_in(name, password, url="/accounts/login/"):
        form = {"login": name, "username": name, "password": password}
        return Client(REMOTE_ADDR=address).post(url, form).status_code

    return sign_in


def new_name():
    return f"player{secrets.token_hex(4)}"


@pytest.mark.parametrize("new_address", ["new@example.com", ""])
def test_an_old_address_cannot_take_the_account(reset_links, browse, owner, new_address):
    (link,) = reset_links("old@example.com")
    browse(owner).post("/accounts/", {"email": new_address})
    assert "has been used" in words(Client().get(link, follow=True))
    assert reset_links("old@example.com") == []
    assert reset_links("new@example.com") == []
    User.objects.update(email_status=User.EmailStatus.CONFIRMED)
    assert len(reset_links("new@example.com")) == bool(new_address)
    assert not EmailAddress.objects.exists()


def test_the_upgrade_forgets_addresses_that_resets_left_behind(owner):
    EmailAddress.objects.create(user=owner, email="old@example.com")
    migration = import_module("accounts.migrations.0005_forget_old_addresses")
    migration.forget_old_addresses(apps, SimpleNamespace(connection=connection))
    assert not EmailAddress.objects.exists()


def test_a_guest_who_follows_a_reset_link_brings_their_team(reset_links, client, owner):
    client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"})
    (link,) = reset_links(owner.email)
    client.post(client.get(link, follow=True).request["PATH_INFO"], NEW_PASSWORD)
    client.post("/accounts/login/", {"login": "owner", "password": "glue and card"})
    assert owner.teams.count() == 1


def test_a_reset_link_signs_out_another_account(reset_links, browse, owner, opponent):
    client = browse(opponent)
    client.get(reset_links(owner.email)[0], follow=True)
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize("form", [NEW_PASSWORD, {"usable_password": "false", "unset-password": ""}])
def test_a_password_that_an_admin_sets_or_removes_ends_the_token(browse, admin_user, owner, form):
    Token.objects.create(user=owner)
    assert browse(admin_user).post(f"/admin/accounts/user/{owner.pk}/password/", form).status_code == 302
    assert not Token.objects.exists()


def test_a_password_set_by_a_command_ends_the_token(owner):
    Token.objects.create(user=owner)
    owner.set_password("glue and card")
    owner.save()
    assert not Token.objects.exists()


def test_a_stronger_hash_of_the_same_password_keeps_the_token(client, owner):
    Token.objects.create(user=owner)
    weak = make_password(PASSWORD, salt="short")
    User.objects.update(password=weak)
    client.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    assert User.objects.get().password != weak
    assert Token.objects.exists()


def test_sixty_people_behind_one_router_get_in_though_each_mistypes_once(router):
    names = [User.objects.create_user(new_name(), password=PASSWORD).username for _ in range(60)]
    assert {router(name, "typo") for name in names} == {200}
    assert {router(name, PASSWORD) for name in names} == {302}


@pytest.mark.parametrize("url", ["/accounts/login/", "/admin/login/"])
def test_guessing_at_one_account_stops_after_five_and_locks_out_nobody_else(router, url):
    victim, other = (User.objects.create_superuser(new_name(), password=PASSWORD).username for _ in range(2))
    assert [router(spelling, "guess", url) for spelling in (victim, victim.upper()) * 3] == [200] * 5 + [429]
    assert (router(victim, PASSWORD, url), router(other, PASSWORD, url)) == (429, 302)


def test_a_reset_lets_a_locked_out_player_in_at_once(router, reset_links, client, owner):
    owner.username = new_name()
    owner.save()
    assert [router(owner.username, "guess") for _ in range(6)][-1] == 429
    client.post(client.get(reset_links(owner.email)[0]).url, NEW_PASSWORD)
    assert router(owner.username, "glue and card") == 302


def test_a_password_from_an_admin_lets_a_locked_out_player_in_at_once(router, browse, admin_user):
    player = User.objects.create_user(new_name(), password=PASSWORD)
    assert [router(player.username, "guess") for _ in range(6)][-1] == 429
    browse(admin_user).post(f"/admin/accounts/user/{player.pk}/password/", NEW_PASSWORD)
    assert router(player.username, "glue and card") == 302


def test_a_dotless_i_buys_no_more_guesses(router):
    """PostgreSQL compares names in upper case, where it is an ordinary I."""
    name = f"ivan{new_name()}"
    assert [router(name, "guess") for _ in range(5)] == [200] * 5
    assert router(name.replace("i", "\N{LATIN SMALL LETTER DOTLESS I}"), "guess") == 429


@pytest.mark.parametrize(("right", "answered"), [(True, 15), (False, 5)])
def test_of_passwords_sent_together_all_right_ones_and_five_wrong_ones_are_answered(
    settings, monkeypatch, right, answered
):
    settings.RATE_LIMITS = True
    name, all_waiting = new_name(), Barrier(15)
    monkeypatch.setattr("accounts.services.passwords._give_back_connection", all_waiting.wait)
    monkeypatch.setattr("accounts.services.passwords._hashing", Semaphore(1))
    with ThreadPoolExecutor(15) as pool:
        attempts = [pool.submit(try_password, name, lambda: right) for _ in range(15)]
    failures = [type(attempt.exception()) for attempt in attempts if attempt.exception()]
    assert failures == [TooFast] * (15 - answered)
