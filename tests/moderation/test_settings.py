import re
from datetime import timedelta

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import Invitation, User
from accounts.queries.site import site_settings
from core.refusals import SignInFirst
from events.models import Event
from events.services import attendance
from events.services.claims import make_link
from leagues.services.entries import add_team
from matches.services.seating import open_match
from moderation.models import LogLine
from tests.paperworlds.test_every_route import ROUTES, address, send
from tests.support.matches import act, seen_by_mover
from tests.support.pages import words
from tests.support.pictures import picture_file

PASSWORD = "paper and ink"


@pytest.fixture
def configure(api, admin_user):
    def patch(status=200, **settings):
        answer = api(admin_user).patch("/api/v1/site/", settings)
        assert answer.status_code == status, answer.content
        return answer.json()

    return patch


@pytest.fixture
def register(api):
    return lambda name, **more: api().post("/api/v1/auth/register/", {"username": name, "password": PASSWORD, **more})


def test_the_name_and_texts_are_shown_as_text(configure, browse):
    configure(name="<b>Åsa</b> & Co", welcome="Hello **all**", contact="<script>x</script>", privacy="We keep little.")
    page = browse().get("/about/").content.decode()
    assert "<title>About this site · &lt;b&gt;Åsa&lt;/b&gt; &amp; Co</title>" in page
    assert "Hello <strong>all</strong>" in page
    assert "<script>x" not in page
    assert "Paperworlds" not in page
    assert browse().get("/site.webmanifest").json()["name"] == "<b>Åsa</b> & Co"
    assert "/about/#privacy" in browse().get("/accounts/signup/").content.decode()
    front = words(browse().get("/"))
    assert "Hello all" in front
    assert "Paperworlds" not in front


@pytest.mark.parametrize("bad", [{"name": ""}, {"name": "x" * 41}, {"name": "a\u202eb"}, {"signup": "shut"}])
def test_one_bad_setting_saves_none(configure, bad):
    configure(400, guests=False, **bad)
    assert site_settings().guests
    assert not LogLine.objects.exists()


def test_only_what_changes_is_logged(configure):
    configure(name="Paperworlds", signup="invitation")
    configure(signup="invitation")
    assert [str(line) for line in LogLine.objects.all()] == ["Changed the settings: sign-up by invitation only."]


def test_a_logo_is_shown_and_a_bad_one_loses_nothing_typed(browse, api, admin_user):
    form, client = {"name": "Club", "signup": "open", "welcome": "Typed"}, browse(admin_user)
    refused = client.post("/site/settings/", form | {"logo": SimpleUploadedFile("logo.png", b"<svg/>")})
    assert "Typed" in words(refused)
    assert site_settings().name == "Paperworlds"
    client.post("/site/settings/", form | {"logo": SimpleUploadedFile("logo.png", picture_file(size=(900, 600)))})
    logo = api().get("/api/v1/site/").json()["logo"]
    assert logo in browse().get("/accounts/login/").content.decode()
    assert site_settings().logo.width == 256
    assert api(admin_user).delete("/api/v1/site/logo/").status_code == 204
    assert api(admin_user).put("/api/v1/site/logo/", picture_file(), content_type="image/png").json()["logo"] != logo


def test_an_invitation_lets_in_as_many_as_it_has_places(configure, register, api, browse, admin_user):
    configure(signup="invitation")
    form = {"username": "second", "password1": PASSWORD}
    assert register("first").json()["code"] == "invitation_needed"
    assert browse().post("/accounts/signup/", form).status_code == 403
    made = api(admin_user).post("/api/v1/site/invitations/", {"places": 2}).json()
    assert register("admin", invitation=made["key"]).status_code == 400
    assert register("first", invitation=made["key"]).status_code == 201
    assert browse().post(made["url"], form).status_code == 302
    assert register("third", invitation=made["key"]).json()["code"] == "bad_invitation"


def test_the_sign_in_page_offers_only_the_ways_in_that_are_open(configure, browse):
    assert "play as a guest" in words(browse().get("/accounts/login/"))
    configure(signup="invitation", guests=False, contact="At the bar")
    page = browse().get("/accounts/login/")
    assert "Sign up with an invitation." in words(page)
    assert '<a href="/about/">whoever runs this site</a>' in page.text


def test_an_invitation_that_ran_out_or_was_withdrawn_lets_nobody_in(configure, register, api, admin_user):
    configure(signup="invitation")
    old, withdrawn = (api(admin_user).post("/api/v1/site/invitations/").json() for _ in range(2))
    Invitation.objects.filter(pk=old["id"]).update(expires_at=timezone.now() - timedelta(seconds=1))
    api(admin_user).delete(f"/api/v1/site/invitations/{withdrawn['id']}/")
    assert [register("late", invitation=each["key"]).status_code for each in (old, withdrawn)] == [403, 403]


def test_a_leagues_link_is_an_invitation_only_if_the_owner_says_so(configure, register, league, do):
    configure(signup="invitation")
    assert register("first", invitation=league.invitation).status_code == 403
    configure(league_links_admit=True)
    assert register("first", invitation=league.invitation).status_code == 201
    do("hide", "league", league)
    assert register("second", invitation=league.invitation).status_code == 403


def test_with_guests_off_no_route_makes_one(configure, api, league, owner, marines):
    Event.objects.create(league=league, round_minutes=40)
    keys = {
        **{"<token>": make_link(owner, add_team(owner, league.season, "Paper")).token, "<game>": "arena"},
        **{"<code>": open_match(owner, marines).code, "<key>": league.invitation, "leagues/<pk>": league.pk},
    }
    body = {"game": "arena", "opponent": "computer", "level": "easy", "name": "New", "roster": "marines", "team": "new"}
    urls = [address(route, keys) for route in ROUTES if not re.match("/admin/|/workbench/|/accounts/", route)]

    def making_guests():
        return [url for url in urls if "sessionid" in send(api(), "post", url, body)[0].cookies]

    assert len(making_guests()) >= 4
    configure(guests=False)
    assert making_guests() == []
    answer = api().post("/play/now/", body, format="multipart", follow=True)
    assert "You need an account to play on Paperworlds." in words(answer)
    assert "play as a guest" not in words(answer)


def test_with_guests_off_a_guest_finishes_their_match_and_starts_nothing(configure, api, live_match, owner, marines):
    User.objects.filter(pk=owner.pk).update(is_guest=True)
    configure(guests=False)
    act(live_match, msgspec.to_builtins(seen_by_mover(live_match)["legal_actions"][0]))
    for route, body in (("matches", {"team": marines.pk, "staked": False}), ("teams", {"name": "X", "game": "arena"})):
        assert api(owner).post(f"/api/v1/{route}/", body).json()["code"] == "no_guests"
    assert api(owner).post(f"/api/v1/matches/{live_match.code}/resign/").status_code == 200


def test_with_guests_off_a_guest_neither_claims_a_team_nor_joins_an_event(
    configure, api, league, owner, opponent, zombies
):
    Event.objects.create(league=league, round_minutes=40)
    link = make_link(owner, add_team(owner, league.season, "Paper"))
    opponent.is_guest = True
    opponent.save()
    configure(guests=False)
    assert api(opponent).post(f"/api/v1/claims/{link.token}/").json()["code"] == "no_guests"
    with pytest.raises(SignInFirst):
        attendance.join(opponent, league.season, team=zombies)
