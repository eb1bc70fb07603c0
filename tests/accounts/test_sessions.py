import html
import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from accounts.services.sessions import own_cookie_name
from core.refusals import Forbidden
from matches.live.admission import identify
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
SIGN_IN = {"login": "owner", "password": PASSWORD}
ANOTHER_SITES = "x" * 32


def signed_in(client):
    return client.get("/api/v1/account/export/").status_code == 200


def header_links(page):
    links = re.findall(r'href="(/accounts/(?:login|signup)/[^"]*)"', page.text.partition("<main")[0])
    assert len(links) == 2
    return [html.unescape(link) for link in links]


def test_a_visit_gives_a_guest_another_180_days_and_writes_once_a_day(client):
    client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"})
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    cookies = client.get("/teams/").cookies
    assert {cookies[name]["max-age"] for name in ("sessionid", own_cookie_name())} == {180 * 24 * 3600}
    renewed = Session.objects.get().expire_date
    assert renewed > timezone.now() + timedelta(days=179)
    assert "sessionid" not in client.get("/teams/").cookies
    assert Session.objects.get().expire_date == renewed


def test_an_expired_session_is_not_renewed(browse, owner):
    client = browse(owner)
    Session.objects.update(expire_date=timezone.now())
    assert not signed_in(client)


def test_a_session_from_before_the_upgrade_works_and_then_survives_another_site(browse, owner):
    client = browse(owner)
    assert list(client.cookies) == ["sessionid"]
    assert signed_in(client)
    client.cookies["sessionid"] = ANOTHER_SITES
    assert signed_in(client)
    del client.cookies["sessionid"]
    assert signed_in(client)


def test_another_sites_cookie_is_never_touched(client, owner):
    client.cookies["sessionid"] = ANOTHER_SITES
    assert not signed_in(client)
    client.post("/accounts/login/", SIGN_IN)
    assert signed_in(client)
    client.post("/accounts/logout/")
    assert not signed_in(client)
    assert client.cookies["sessionid"].value == ANOTHER_SITES


def test_a_second_sites_guest_outlives_a_move_to_another_database(client, monkeypatch):
    client.cookies["sessionid"] = ANOTHER_SITES
    client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"})
    for module in ("services", "middleware"):
        monkeypatch.setattr(f"accounts.{module}.sessions.own_cookie_name", lambda: "sessionid_moved")
    assert signed_in(client)
    assert client.cookies["sessionid_moved"].value == Session.objects.get().pk


def test_a_second_sites_session_is_known_on_sockets(browse, owner):
    key = browse(owner).cookies["sessionid"].value
    cookie = f"sessionid={ANOTHER_SITES}; {own_cookie_name()}={key}"
    assert identify({"cookie": cookie, "host": "club:8001", "origin": "http://club:8001"}) == owner.pk


@pytest.mark.parametrize("shared", ["", "sessionid=1; "], ids=["alone", "beside another program's"])
def test_a_socket_with_the_sites_own_cookie_must_come_from_its_pages(browse, owner, shared):
    key = browse(owner).cookies["sessionid"].value
    with pytest.raises(Forbidden):
        identify({"cookie": f"{shared}{own_cookie_name()}={key}", "host": "club:8001"})


def test_a_database_failure_signs_nobody_out(client, owner, monkeypatch):
    client.cookies["sessionid"] = "1"
    client.post("/accounts/login/", SIGN_IN)
    with monkeypatch.context() as failing:
        failing.setattr(Session.objects, "filter", Mock(side_effect=OperationalError))
        assert client.get("/api/v1/teams/").status_code == 503
    assert signed_in(client)


def test_signing_out_clears_both_cookies(client, owner):
    client.post("/accounts/login/", SIGN_IN)
    cookies = client.post("/accounts/logout/").cookies
    assert [cookies[name].value for name in ("sessionid", own_cookie_name())] == ["", ""]


def test_a_program_needs_only_the_released_cookie_names(client, owner):
    given = client.post("/accounts/login/", SIGN_IN).cookies
    program = Client(enforce_csrf_checks=True)
    program.cookies.load({name: given[name].value for name in ("sessionid", "csrftoken")})
    team, headers = {"name": "Tin Hats", "game": "arena"}, {"X-CSRFToken": given["csrftoken"].value}
    assert program.post("/api/v1/teams/", team, "application/json", headers=headers).status_code == 201


@pytest.mark.parametrize("link", [0, 1], ids=["sign in", "sign up"])
def test_the_headers_links_lead_back_to_the_page_they_were_on(client, live_match, link):
    page = f"{live_match.get_absolute_url()}?a=1&b=2"
    first = header_links(client.get(page))[1 - link]
    # By way of the other form, as someone who chose the wrong one would go.
    second = header_links(client.get(first))[link]
    assert client.post(second, SIGN_IN | {"username": "newcomer", "password1": PASSWORD}).url == page


@pytest.mark.parametrize("page", ["/", "/accounts/login/", "/accounts/login/?next=//elsewhere.example/"])
def test_the_headers_links_lead_back_to_no_form_and_no_other_site(client, page):
    assert header_links(client.get(page)) == ["/accounts/login/", "/accounts/signup/"]
