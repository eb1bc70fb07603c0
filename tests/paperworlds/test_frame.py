import pytest
from django.template.loader import render_to_string
from django.test import Client

from games.rules.registry import rulebooks
from tests.support.pages import words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("url", ["/", "/rules/"])
def test_each_game_is_shown_with_its_author(client, url):
    page = words(client.get(url))
    assert all(f"{book.name} A game by {book.author}" in page for book in rulebooks())


def test_only_staff_are_shown_the_workbench(browse, owner, admin_user):
    assert ["Workbench" in words(browse(user).get("/")) for user in (None, owner, admin_user)] == [False, False, True]


def test_a_wrong_address_offers_a_way_on(client):
    page = client.get("/nowhere/")
    assert page.status_code == 404
    assert "Go to the front page" in words(page)


def test_a_stale_form_says_that_nothing_changed():
    page = Client(enforce_csrf_checks=True).post("/play/now/")
    assert page.status_code == 403
    assert "Nothing was changed" in words(page)


def test_the_server_error_page_needs_no_request_or_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "The fault is ours" in render_to_string("500.html")
