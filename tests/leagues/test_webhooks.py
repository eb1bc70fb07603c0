"""A league's posts to stand-ins for Discord, Slack and a program."""

from concurrent.futures import wait
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.services import courier, posting
from leagues.jobs import fire_deadlines
from leagues.models import Webhook, WebhookPost
from leagues.services import pairings
from leagues.services.webhook_delivery import WebhookCourier
from leagues.services.webhooks import add_webhook, format_for, send_test_post
from tests.support.delivering import deliver, let_pass, receivers_fixture  # noqa: F401
from tests.support.site import wait_until

SITE = "http://club.example"


def hook(club, receiver, format=None):
    """Post the club's news to the receiver."""
    format = format or {"Program": "json"}.get(type(receiver).__name__, type(receiver).__name__.lower())
    receiver.webhook = add_webhook(club.organiser, club.league, receiver.url, format, SITE)
    receiver.secret = receiver.webhook.secret
    return receiver


def posted(receiver):
    """The lines of each new message, without its link."""
    deliver()
    messages, receiver.messages = receiver.messages, []
    return [[line for line in message.split("\n") if not line.startswith(SITE)] for message in messages]


def test_a_season_is_posted_from_its_pairings_to_its_champion(club, receivers):
    club = club("ABC", format="round_robin")
    slack = hook(club, receivers.slack())
    club.start(timezone.now() + timedelta(days=3))
    due = club.league.local_time(club.season.rounds.first().deadline)
    assert posted(slack) == [[f"Tuesday Club: Round 1 pairings, to be played by {due}", "• A bye for A", "• B v C"]]
    club.season.rounds.filter(number=1).update(deadline=timezone.now())
    fire_deadlines()
    overdue, second_round = posted(slack)
    assert (overdue, second_round[-1]) == (["Tuesday Club: an overdue game", "• Round 1: B v C"], "• A v B")
    club.forfeit("C", "B")
    assert posted(slack) == [["Tuesday Club: a result", "• B beat C by forfeit"]]
    club.play_out()
    assert posted(slack)[-1] == ["Tuesday Club: Season 1 is over", "• Champion: A"]


def test_a_champion_is_posted_only_while_the_season_stays_over(club, receivers):
    club = club("AB", format="round_robin", start=True)
    slack = hook(club, receivers.slack())
    club.beat("A", "B")
    club.take_back()
    assert "Champion" not in str(posted(slack))
    club.beat("A", "B")
    assert posted(slack)[-1][1] == "• Champion: A"


def test_an_online_result_is_posted(club, receivers):
    club = club()
    club.join("A"), club.join("B")
    discord = hook(club, receivers.discord())
    club.win_online("B", "A")
    assert posted(discord) == [["**Tuesday Club\\: a result**", "• B beat A"]]


def test_a_new_webhook_is_not_told_the_past(club, receivers):
    club = club("ABCD", format="round_robin", start=True)
    club.beat("A", "D")
    slack = hook(club, receivers.slack())
    assert posted(slack) == []
    club.beat("B", "C")
    assert [message[1] for message in posted(slack)] == ["• B beat C", "• D v C"]


def test_pairings_under_review_are_not_posted(club, receivers):
    club = club("ABCD", format="swiss", review_pairings=True)
    slack = hook(club, receivers.slack())
    club.start()
    assert posted(slack) == []
    pairings.publish_pairings(club.organiser, club.season)
    assert len(posted(slack)) == 1


def test_a_result_taken_back_is_never_posted_or_else_is_corrected(club, receivers):
    club = club("AB")
    slack = hook(club, receivers.slack())
    club.beat("A", "B")
    club.take_back()
    assert posted(slack) == []
    result = club.beat("A", "B")
    posted(slack)
    club.correct(result, "A slip", winner="red")
    assert posted(slack) == [["Tuesday Club: a correction", "• Now B beat A"]]
    club.correct(result, "A friendly", void=True)
    assert posted(slack) == [["Tuesday Club: a correction", "• A v B no longer counts"]]


def test_an_import_makes_one_post_and_its_preview_none(club, receivers, api):
    club = club("AB")
    slack = hook(club, receivers.slack())
    sheet = "Blue,Red,Winner,Blue kills\n" + "".join(f"A,B,A,{number % 5}\n" for number in range(60))
    for preview, expected in (("true", []), ("false", [7])):
        body = {"file": SimpleUploadedFile("results.csv", sheet.encode()), "preview": preview}
        answer = api(club.organiser).post(f"/api/v1/leagues/{club.league.pk}/results/import/", body, format="multipart")
        assert answer.status_code < 300, answer.data
        messages = posted(slack)
        assert [len(message) for message in messages] == expected
    assert messages[0][-1] == f"And 55 more: {SITE}/leagues/{club.league.pk}/results/?season=1"


def test_names_ping_nobody_and_stay_text(club, receivers):
    club = club(["@everyone", "<!channel> <@123> *[x](y)*"])
    discord, slack = hook(club, receivers.discord()), hook(club, receivers.slack())
    club.beat("@everyone", "<!channel> <@123> *[x](y)*")
    assert posted(discord)[0][1] == r"• @everyone beat \<!channel\> \<@123\> \*\[x\](y)\*"
    assert posted(slack)[0][1] == "• @everyone beat &lt;!channel&gt; &lt;@123&gt; *[x](y)*"
    assert discord.pinged == slack.pinged == []


def test_pairings_too_long_for_one_message_all_arrive_in_several(club, receivers):
    names = [f"{number:02}{'<🎲' * 29}" for number in range(30)]
    club = club(names, format="swiss")
    discord, slack = hook(club, receivers.discord()), hook(club, receivers.slack())
    club.start()
    deliver()
    for receiver, longest in ((discord, 2000), (slack, 4000)):
        assert len(receiver.requests) == len(receiver.messages) > 1
        assert max(len(message.encode("utf-16-le")) // 2 for message in receiver.messages) <= longest
        assert "".join(receiver.messages).count("•") == 15


def test_json_is_signed_and_a_repeat_can_be_told(club, receivers):
    club = club("AB")
    program = hook(club, receivers.program())
    program.next_answers.append((503, {}, ""))
    result = club.beat("A", "B", blue_kills=3)
    deliver()
    let_pass(courier.FIRST_WAIT)
    deliver()
    (message,), (first, second) = program.messages, program.requests
    assert first.headers["webhook-id"] == second.headers["webhook-id"]
    (item,) = message["data"]["items"]
    assert (message["type"], item["id"], item["blue"]["name"], item["blue_kills"]) == ("results", result.pk, "A", 3)


@pytest.mark.parametrize("service", ["discord", "slack"])
def test_a_429_is_waited_out_even_by_the_test_button_and_the_order_is_kept(club, receivers, service):
    club = club("AB")
    receiver = hook(club, getattr(receivers, service)())
    receiver.slow_down(600)
    club.beat("A", "B")
    club.beat("B", "A")
    deliver()
    let_pass(timedelta(seconds=500))
    send_test_post(club.organiser, receiver.webhook)
    deliver()
    assert len(receiver.requests) == 1
    let_pass(timedelta(seconds=100))
    assert [message[1:] for message in posted(receiver)] == [[], ["• A beat B"], ["• B beat A"]]


def test_discords_warning_of_its_last_request_is_heeded(club, receivers):
    club = club("AB")
    discord = hook(club, receivers.discord())
    discord.next_answers.append((200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 90.5}, "{}"))
    club.beat("A", "B")
    club.beat("B", "A")
    assert posted(discord) == []
    let_pass(timedelta(seconds=91))
    assert [message[1] for message in posted(discord)] == ["• B beat A"]


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(club, receivers, status):
    club = club("AB")
    slack, elsewhere = hook(club, receivers.slack()), receivers.slack()
    slack.next_answers.append((status, {"Location": elsewhere.url}, ""))
    club.beat("A", "B")
    deliver()
    assert elsewhere.requests == []
    assert "redirects are not followed" in Webhook.objects.get().last_fault


def test_a_deleted_webhook_is_not_tried_again_until_it_is_tested(club, receivers, browse):
    club = club("AB")
    discord = hook(club, receivers.discord())
    discord.next_answers.append((404, {}, '{"message": "Unknown Webhook", "code": 10015}'))
    for _ in range(2):
        club.beat("A", "B")
        club.beat("B", "A")
        deliver()
    assert len(discord.requests) == 1
    assert "Posting has stopped" in browse(club.organiser).get(f"/leagues/{club.league.pk}/desk/webhooks/").text
    send_test_post(club.organiser, discord.webhook)
    club.beat("A", "B")
    assert len(posted(discord)) == 2


def test_a_host_that_is_taken_off_the_list_gets_nothing_more(club, receivers, settings):
    club = club("AB")
    slack = hook(club, receivers.slack())
    settings.WEBHOOK_HOSTS = []
    club.beat("A", "B")
    deliver()
    assert slack.requests == []
    assert "may no longer post" in Webhook.objects.get().last_fault


def test_a_silent_receiver_delays_no_other_and_two_workers_post_once(club, receivers):
    club = club("AB")
    silent, prompt = hook(club, receivers.slack()), hook(club, receivers.slack())
    silent.awake.clear()
    club.beat("A", "B")
    club.beat("B", "A")
    workers = WebhookCourier(), WebhookCourier()

    def after_a_run(receiver):
        for worker in workers:
            worker.run()
        return not receiver.webhook.posts.exists()

    wait_until(lambda: after_a_run(prompt), "the prompt receiver has both")
    assert (len(prompt.messages), len(silent.requests), silent.messages) == (2, 1, [])
    silent.awake.set()
    wait_until(lambda: after_a_run(silent), "the silent receiver has both")
    assert silent.messages == prompt.messages


def test_a_receiver_that_never_answers_is_tried_later_and_given_up_after_two_days(club, receivers, monkeypatch):
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", 0.1)
    club = club("AB")
    hook(club, receivers.slack()).awake.clear()
    club.beat("A", "B")
    deliver()
    assert (Webhook.objects.get().last_fault, WebhookPost.objects.count()) == (
        "It did not answer within 0.1 seconds.",
        1,
    )
    let_pass(timedelta(days=2))
    deliver()
    assert not WebhookPost.objects.exists()


def test_a_post_outlives_a_worker_that_died_sending_it(club, receivers, monkeypatch):
    club = club("AB")
    slack = hook(club, receivers.slack())
    slack.next_answers.append((500, {}, "rollup_error"))
    club.beat("A", "B")
    dying = WebhookCourier()
    monkeypatch.setattr(dying, "_note_answers", lambda: None)
    dying.run()
    wait(dying._under_way)
    assert posted(slack) == []
    let_pass(courier.HELD_FOR)
    assert len(posted(slack)) == 1


def test_an_organiser_adds_tests_and_removes_one_through_the_api(club, receivers, api):
    club = club("AB")
    client, route, discord = api(club.organiser), f"/api/v1/leagues/{club.league.pk}/webhooks/", receivers.discord()
    made = client.post(route, {"url": discord.url, "format": "discord"})
    assert (made.status_code, made.data["last_delivery"]) == (201, None)
    assert client.post(route, {"url": discord.url, "format": "discord"}).data["code"] == "already_added"
    client.post(f"{route}{made.data['id']}/test/")
    deliver()
    assert client.get(route).data["results"][0]["last_delivery"]["delivered"]
    assert discord.messages[0].endswith(f"http://testserver/leagues/{club.league.pk}/")
    assert client.delete(f"{route}{made.data['id']}/").status_code == 204
    assert discord.url.rpartition("/")[2] not in " ".join(club.log())
    assert not Webhook.objects.exists()


def test_an_address_on_a_host_that_is_not_listed_is_not_saved(club, receivers, settings, refused):
    settings.WEBHOOK_HOSTS = []
    with refused("host_not_allowed"):
        hook(club(), receivers.slack())


def test_a_known_service_takes_only_its_own_format_and_paths(refused):
    assert format_for("https://discord.com/api/webhooks/12/a-B_c?thread_id=3", None) == "discord"
    assert format_for("https://hooks.slack.com/services/T0/B0/x", "slack") == "slack"
    with refused("wrong_format"):
        format_for("https://discord.com/api/webhooks/12/abc", "slack")
    with refused("not_a_webhook"):
        format_for("https://discord.com/channels/1/2", "discord")
