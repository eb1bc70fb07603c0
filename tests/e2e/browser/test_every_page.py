"""Every page, with the longest names, is accessible and fits its screen. A page that the tour leaves out fails."""

import re
from urllib.parse import urlsplit

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.urls import resolve

from paperworlds.urls import urlpatterns
from tests.e2e.browser.playing import MatchPage
from tests.e2e.browser.tour import MORE_STOPS, Tour
from tests.support.site import Site

ROUTES = {pattern for _, pattern, *_ in extract_views_from_urlpatterns(urlpatterns)}
NOT_PAGES = [
    # These give data or files.
    r"api/v1/(?!docs/).*|healthz|favicon\.ico|accounts/export/|.*\.(<str:extension>|ics)|.*/progress/",
    r".*/picture\.png|accounts/push-worker\.js|play/clock-fit/",
    # These act on a POST, and lead to another page.
    r"accounts/token/|play/now/|.*/(shelve|buy|return|join|leave|challenge|vet|<int:fixture>/play|<int:report>)/",
    r"leagues/<int:pk>/(event/act|event/next-game|desk/event|desk/.*/claim-link)/",
    r"leagues/<int:pk>/(desk/nudge|desk/webhooks/<int:webhook>|announcements/.*/read)/",
    r"accounts/(devices/.*|send-confirmation/)|at-the-table/delete/",
    r"players/<str:username>/(block|unblock)/",
    r"workbench/.*/(publish|catch-up|discard|cancel|revert|restore)/",
    # Django draws these all alike, so the tour takes a few.
    r"admin/.+",
    # It leads to the page that changes a password, because every account has one.
    r"accounts/password/set/",
    *(pattern for stops in MORE_STOPS for pattern in getattr(stops, "NOT_PAGES", [])),
]


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    mail = {"EMAIL_URL": "dummymail://", "PAPERWORLDS_URL": "http://127.0.0.1"}
    with Site(tmp_path_factory.mktemp("tour"), **mail) as site:
        yield Tour(site)


@pytest.mark.no_database
def test_the_tour_leaves_out_no_page(tour):
    addresses = {address for stops in tour.stops.values() for address in stops} - {"/nowhere/"}
    toured = {resolve(urlsplit(address).path).route for address in addresses}
    pages = {route.replace("/^", "/") for route in ROUTES if not re.fullmatch("|".join(NOT_PAGES), route)}
    assert pages - toured == set(), "Add these to tour.py, or to NOT_PAGES."


@pytest.mark.parametrize("who", ["stranger", "newcomer", "player", "admin", "owner"])
@pytest.mark.parametrize("looks", [{}, {"phone": True, "color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_every_page_is_accessible_and_fits_its_screen(tour, visitor, check_accessible, check_fits, who, looks, request):
    if who == "owner":
        tour.set_owner(True)
        request.addfinalizer(lambda: tour.set_owner(False))
    page, faults = visitor(tour.visitors[who], site=tour.site, allow=["status of 404"], **looks), []
    for address in tour.stops[who]:
        response = page.goto(address)
        assert response.status == (404 if address == "/nowhere/" else 200), address
        assert not response.request.redirected_from or "/reset/key/" in page.url, address
        wait_for_scripts(page)
        for check in (check_fits, check_accessible):
            try:
                check(page)
            except AssertionError as fault:
                faults.append(str(fault))
    assert not faults, "\n\n".join(faults)


def test_a_preview_that_names_a_team_fits_a_phone(tour, visitor, check_fits):
    page = visitor(tour.player, phone=True)
    page.goto(tour.team_at_desk)
    page.get_by_role("button", name="Withdraw the team").tap()
    page.locator("#effect").get_by_role("button", name="TWWW").wait_for()
    check_fits(page)


@pytest.mark.parametrize(
    ("style", "fault"),
    [("", "px wide"), ("overflow: hidden", "runs out of"), ("width: 20px; overflow-wrap: anywhere", "breaks the word")],
)
def test_the_check_of_fit_can_fail(visitor, tour, check_fits, style, fault):
    page = visitor(site=tour.site, phone=True)
    page.set_content(f'<meta name="viewport" content="width=device-width"><p style="{style}">Team {"W" * 60}</p>')
    with pytest.raises(AssertionError, match=fault):
        check_fits(page)


def wait_for_scripts(page):
    if page.locator('[data-part="match"]').count():
        MatchPage(page).settle()
    elif page.url.endswith("/api/v1/docs/"):
        page.locator(".opblock").first.wait_for()
