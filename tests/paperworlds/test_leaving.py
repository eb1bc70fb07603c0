import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from matches.models import ChatMessage, Match
from matches.services import seating
from matches.services.chat import say
from paperworlds.services.account_deletion import delete_account
from teams.queries import audit
from teams.services import shop
from teams.services.create import create_team
from tests.support.pages import words
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db


def test_the_export_holds_your_things_and_no_secret(browse, api, owner, opponent, marines, zombies, live_match):
    say(owner, live_match.pk, "good luck")
    say(opponent, live_match.pk, "their words")
    download = browse(owner).get("/accounts/export/")
    data = download.json()
    assert "attachment" in download["Content-Disposition"]
    assert [(team["name"], team["ledger"][0]["balance"]) for team in data["teams"]] == [("Tin Hats", 350)]
    assert [match["id"] for match in data["matches"]] == [live_match.code]
    assert [message["text"] for message in data["chat"]] == ["good luck"]
    assert live_match.secret not in download.text
    assert owner.password not in download.text
    assert api(owner).get("/api/v1/account/export/").json().keys() == data.keys()


def test_a_stranger_can_neither_export_nor_delete(browse, api):
    assert browse().get("/accounts/export/").url.startswith("/accounts/login/")
    assert browse().post("/accounts/delete/").url.startswith("/accounts/login/")
    assert api().get("/api/v1/account/export/").status_code == 401
    assert api().post("/api/v1/account/delete/").status_code == 401


def test_a_wrong_password_deletes_nothing(browse, api, owner, live_match):
    assert "nothing was deleted" in words(browse(owner).post("/accounts/delete/", {"password": "wrong"}))
    assert api(owner).post("/api/v1/account/delete/", {}).json()["code"] == "wrong_password"
    live_match.refresh_from_db()
    assert live_match.status == "live"


def test_deleting_resigns_pays_the_opponent_and_erases_the_name(browse, owner, opponent, marines, zombies, live_match):
    spare = create_team(owner, "Spare", "arena")
    shop.buy(owner, spare, "rifle")
    challenge = seating.open_match(owner, spare)
    say(owner, live_match.pk, "my address is")
    other_device = browse(owner)

    assert "is deleted" in words(browse(owner).post("/accounts/delete/", {"password": PASSWORD}, follow=True))

    for row in (owner, zombies, live_match, challenge):
        row.refresh_from_db()
    assert (live_match.winner, zombies.money, challenge.status) == ("red", 700, "cancelled")
    assert not (owner.is_active or owner.has_usable_password() or ChatMessage.objects.exists())
    assert list(audit.faults()) == []
    assert "Played by Former player" in words(browse().get(marines.get_absolute_url()))
    assert other_device.get("/accounts/").status_code == 302


def test_deleting_through_the_api_ends_the_token_and_frees_the_name(api):
    credentials = {"username": "leaver", "password": PASSWORD}
    token = {"Authorization": f"Token {api().post('/api/v1/auth/register/', credentials).json()['token']}"}
    assert api().post("/api/v1/account/delete/", credentials, headers=token).status_code == 204
    assert api().get("/api/v1/account/export/", headers=token).status_code == 401
    assert api().post("/api/v1/auth/register/", credentials).status_code == 201


def test_a_guest_on_a_shared_screen_can_leave_with_no_password(client):
    seat = client.post("/play/now/", {"game": "paperfield", "opponent": "screen", "level": "easy"}).url
    client.post(seat)
    assert "is deleted" in words(client.post("/accounts/delete/", follow=True))
    assert Match.objects.get().status == "finished"


def test_a_league_keeps_its_table_when_its_organiser_leaves(api, owner):
    organiser = api(owner)
    league = organiser.post("/api/v1/leagues/", {"name": "Tuesday Club", "game": "arena"}).json()["id"]
    sheet = "blue,red,winner\nAnts,Bees,Ants\n"
    organiser.post(f"/api/v1/leagues/{league}/results/import/?create_teams=true", sheet, content_type="text/csv")
    assert organiser.post("/api/v1/account/delete/", {"password": PASSWORD}).status_code == 204
    table = api().get(f"/api/v1/leagues/{league}/standings/").json()["results"]
    assert [(row["name"], row["points"], row["money"]) for row in table] == [("Ants", 3, 700), ("Bees", 0, 100)]


def test_deleting_takes_leagues_before_matches_as_an_organiser_does(owner, live_match):
    with CaptureQueriesContext(connection) as queries:
        delete_account(owner, PASSWORD)
    first = next(query["sql"] for query in queries if query["sql"].startswith("SELECT"))
    assert 'FROM "leagues_league"' in first
    assert ("FOR NO KEY UPDATE" in first) == connection.features.has_select_for_update


def test_unsent_emails_are_exported_without_their_links_and_erased(browse, owner, settings):
    settings.MAIL_ENABLED, owner.email = True, "owner@example.com"
    owner.save()
    browse().post("/accounts/password/reset/", {"email": owner.email})
    download = browse(owner).get("/accounts/export/")
    assert [mail["address"] for mail in download.json()["unsent_emails"]] == [owner.email]
    assert "/reset/" not in download.text
    delete_account(owner, PASSWORD)
    assert not owner.queued_mail.exists()


def test_the_only_admin_is_warned_and_must_say_that_they_mean_it(browse, admin_user):
    client = browse(admin_user)
    assert "only admin" in words(client.get("/accounts/delete/"))
    assert "nothing was deleted" in words(client.post("/accounts/delete/", {"password": "password"}))
    meant = {"password": "password", "allow_no_admin": "on"}
    assert "is deleted" in words(client.post("/accounts/delete/", meant, follow=True))


def test_one_of_two_admins_leaves_with_no_warning(browse, admin_user, django_user_model):
    django_user_model.objects.create_superuser("second")
    client = browse(admin_user)
    page = words(client.get("/accounts/delete/"))
    assert "only admin" not in page
    assert "no admin" not in page
    assert "is deleted" in words(client.post("/accounts/delete/", {"password": "password"}, follow=True))


def test_a_program_may_ask_not_to_leave_the_site_without_an_admin(api, admin_user):
    careful = {"password": "password", "allow_no_admin": False}
    assert api(admin_user).post("/api/v1/account/delete/", careful).json()["code"] == "only_admin"
    assert api(admin_user).post("/api/v1/account/delete/", {"password": "password"}).status_code == 204
