from accounts.services.guests import absorb
from games.services import save_board
from leagues.services.announcements import announce
from leagues.services.create import create_league
from matches.services.chat import say
from moderation.models import Complaint, QuotedLine
from paperworlds.queries.account_export import export_account
from paperworlds.services.account_deletion import delete_account
from tests.support.pages import words


def kinds_waiting(client):
    return [item["kind"] for item in client.get("/api/v1/account/todo/").json()["results"]]


def test_the_queue_shows_the_chat_around_a_message_even_once_it_is_gone(
    live_match, report, api, admin_user, owner, opponent
):
    said = [say((owner, opponent)[number % 2], live_match.pk, f"Line {number}") for number in range(20)]
    report(owner, "chat", said[13].pk, reason="<b>Rude</b>")
    live_match.chat.all().delete()
    (case,) = api(admin_user).get("/api/v1/site/reports/").json()["results"]
    assert [line["text"] for line in case["lines"]] == [f"Line {number}" for number in range(3, 19)]
    page = words(api(admin_user).get("/site/"))
    assert "opponent Line 13 Reported" in page
    assert "<b>Rude</b>" in page


def test_the_owner_reads_no_chat_of_a_player_whom_nobody_reported(live_match, report, api, admin_user, owner, opponent):
    ours, theirs = (say(user, live_match.pk, f"From {user}") for user in (owner, opponent))
    assert api(admin_user).get(f"/api/v1/site/things/chat/{theirs.pk}/").status_code == 404
    report(owner, "chat", theirs.pk)
    found = api(admin_user).get("/api/v1/site/things/chat/").json()["results"]
    assert [thing["words"] for thing in found] == ["From opponent"]
    assert api(admin_user).get(f"/api/v1/site/things/chat/{ours.pk}/").status_code == 404


def test_nobody_reports_what_they_cannot_see_or_their_own(live_match, report, owner, outsider, marines):
    private = create_league(owner, "Ours", "arena", public=False)
    report(outsider, "chat", say(owner, live_match.pk, "Psst").pk, 404)
    report(outsider, "league", private.pk, 404)
    report(outsider, "team", "twelve", 404)
    assert report(owner, "team", marines.pk, 400)["code"] == "your_own"
    report(outsider, "league", private.pk, invitation=private.invitation)


def test_a_second_report_of_the_same_thing_adds_to_the_first(marines, report, outsider):
    for reason in ("Rude", "Rude", "And worse"):
        report(outsider, "team", marines.pk, reason=reason)
    assert Complaint.objects.get().reason == "Rude\nAnd worse"


def test_acting_closes_every_report_and_tells_each_side_only_its_part(
    marines, report, do, api, admin_user, owner, opponent, outsider
):
    for user in (opponent, outsider):
        report(user, "team", marines.pk, reason="My own words")
    assert (kinds_waiting(api(admin_user)), kinds_waiting(api(owner))) == (["reports"], [])
    do("hide", "team", marines, reason="Not here")
    assert kinds_waiting(api(admin_user)) == []
    to_maker, to_reporter = (words(api(user).get("/site/words/")) for user in (owner, outsider))
    assert "Not here" in to_maker
    assert "outsider" not in to_maker + str(export_account(owner))
    assert "acted on the team that you reported" in to_reporter
    assert "Not here" not in to_reporter
    api(owner).post(f"/api/v1/site/words/{owner.words.get().pk}/read/")
    assert (kinds_waiting(api(owner)), kinds_waiting(api(outsider))) == ([], ["word_from_owner"])


def test_a_report_is_dismissed_once_and_the_reported_never_hears(marines, report, api, admin_user, owner, outsider):
    route = f"/api/v1/site/reports/{report(outsider, 'team', marines.pk)['id']}/dismiss/"
    assert [api(admin_user).post(route).status_code for _ in range(2)] == [204, 409]
    assert (owner.words.count(), outsider.words.count()) == (0, 1)


def test_deleting_an_account_takes_its_words_out_of_the_queue(live_match, report, api, admin_user, owner, opponent):
    say(owner, live_match.pk, "Mine")
    report(owner, "chat", say(opponent, live_match.pk, "Theirs").pk, reason="Personal")
    assert export_account(owner)["reports_sent"][0]["reason"] == "Personal"
    delete_account(owner, "paper and ink")
    assert [line.text for line in QuotedLine.objects.all()] == ["Theirs"]
    assert "Personal" not in words(api(admin_user).get("/site/"))
    assert api(admin_user).get(f"/api/v1/site/things/player/{owner.pk}/").status_code == 404


def test_a_guests_report_follows_them_into_their_account(marines, report, outsider, django_user_model):
    guest = django_user_model.objects.create(username="Guest 1", is_guest=True)
    report(guest, "team", marines.pk)
    absorb(guest, outsider)
    assert Complaint.objects.get().reporter == outsider


def test_every_page_that_shows_a_users_work_offers_report(league, marines, browse, owner, outsider):
    board = save_board(owner, "arena", "Mine", marines.rulebook.boards[0].layout)
    announcement = announce(owner, league, "Hello")
    pages = {
        league.get_absolute_url(): f"league/{league.pk}",
        f"{league.get_absolute_url()}announcements/": f"announcement/{announcement.pk}",
        marines.get_absolute_url(): f"team/{marines.pk}",
        f"/games/arena/boards/{board.slug}/": f"board/{board.slug}",
        "/players/owner/": "player/owner",
    }
    client = browse(outsider)
    for page, thing in pages.items():
        assert f'href="/report/{thing}/' in client.get(page).content.decode(), page
        assert client.post(f"/report/{thing}/?next={page}", {"reason": ""}).url == page
    assert Complaint.objects.count() == len(pages)
