"""Each kind of notice, from its cause to the act that clears it.

A real browser would subscribe with its maker's push service, so here it is handed a subscription at a stand-in.
"""

import json
import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.support.receivers import Receivers, to_bytes
from tests.support.services import free_port
from tests.support.site import Site, wait_until

SUBSCRIBE_AT_STAND_IN = """
const subscription = { ...%s, toJSON() { return this; }, unsubscribe: async () => true };
Notification.requestPermission = async () => "granted";
PushManager.prototype.getSubscription = async () => (localStorage.subscribedWith ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.subscribedWith = JSON.stringify([...applicationServerKey]);
  return subscription;
};
"""
# A browser with no screen shows no notifications, so the worker's are caught, and clicked at once.
CLICK_NOTIFICATIONS = """() => {
  registration.showNotification = async (title, { body, data }) => {
    clients.openWindow = async (opened) => { self.clicked = { title, body, opened }; };
    const notification = { data, close() {} };
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  };
}"""

REPLACE_SUBSCRIPTION = """(subscription) => new Promise((done) => {
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil: (work) => work.then(done) }));
})"""


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link(self, subject):
        mail = wait_until(lambda: next((mail for mail in self if subject in mail["Subject"]), None), f"{subject} comes")
        return re.search(r"http://\S+", mail.get_content())[0]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    mail, port = Controller(Mailbox(), "127.0.0.1", free_port()), free_port()
    mail.start()
    with Receivers() as receivers:
        site = Site(
            tmp_path_factory.mktemp("notices"),
            EMAIL_URL=f"smtp://127.0.0.1:{mail.port}",
            PAPERWORLDS_URL=f"http://127.0.0.1:{port}",
            PAPERWORLDS_WEBHOOK_HOSTS=receivers.host,
            TEST_TURN_WAIT_SECONDS="0",
        )
        site.port, site.receivers, site.mailbox = port, receivers, mail.handler
        with site:
            yield site
    mail.stop()


def new_subscription(player):
    return player.site.receivers.browser(wait_until(lambda: player.get("account/notices/")["push_key"], "it has a key"))


@pytest.fixture
def ada(site, visitor):
    """A player with a phone. `listen_for(kind)` has her want only that push, and `follow()` opens its page."""
    player = site.player()
    phone, page = new_subscription(player), visitor(player, phone=True)

    def listen_for(kind):
        choices = {each: {"push": each == kind} for each in player.get("account/notices/")["choices"]}
        player.request("PATCH", "account/notices/", {"choices": choices})
        player.post("account/devices/", phone.subscription)

    def follow():
        (push,) = wait_until(lambda: phone.messages, "a push comes")
        page.goto(push["url"])
        return push["title"]

    def owes():
        return [item["kind"] for item in player.get("account/todo/")["results"]]

    return SimpleNamespace(player=player, page=page, listen_for=listen_for, follow=follow, owes=owes)


@pytest.fixture
def club(site, ada):
    """Ada's Ravens and Bo's Wolves, in a league of one round that has not started."""
    organiser, bo = site.player(), site.player()
    league = organiser.post("leagues/", {"name": "Tuesday Club", "game": "arena", "format": "round_robin"})
    route = f"leagues/{league['id']}/"
    ravens = ada.player.post(f"{route}entries/", {"name": "Ravens"})["id"]
    wolves = bo.post(f"{route}entries/", {"name": "Wolves"})["id"]
    return SimpleNamespace(organiser=organiser, bo=bo, route=route, entries={"blue": ravens, "red": wolves})


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def report_a_win(ada):
    ada.page.get_by_label("Ravens won").check()
    press(ada.page, "Report the result")
    expect(ada.page.get_by_text("You report that")).to_be_visible()


def test_your_turn(site, ada):
    ada.listen_for("turn")
    ada.player.start_match(site.player())
    assert (ada.follow(), ada.owes()) == ("Your turn against Shamblers", ["turn"])
    assert ArenaPage(ada.page).play({"type": "end"})["turn"] == "red"
    assert ada.owes() == []


def test_a_turn_is_pushed_only_once_its_player_has_left_the_board(site, ada):
    ada.listen_for("turn")
    rival, watcher = site.player(), site.player()
    match = rival.start_match(ada.player)
    ada.page.add_init_script("document.addEventListener('personal:pong', () => { window.answered = true; })")
    ada.page.goto(f"/matches/{match}/")
    wait_until(lambda: ada.page.evaluate("window.answered"), "the page has said that she is looking")
    rival.post(f"matches/{match}/actions/", {"seq": 0, "action": {"type": "end"}})
    # A later turn of someone else's has been pushed, so hers has been passed over.
    other_phone = new_subscription(watcher)
    watcher.request("PATCH", "account/notices/", {"choices": {"match_start": {"push": False}}})
    watcher.post("account/devices/", other_phone.subscription)
    watcher.start_match(rival)
    wait_until(lambda: other_phone.messages, "the other push comes")
    assert ada.player.get("account/devices/")["results"][0]["last_delivery"] is None
    ada.page.goto("about:blank")
    assert ada.follow().startswith("Your turn")


def test_a_challenge(site, ada):
    ada.listen_for("challenge")
    rival = site.player()
    name = ada.player.username
    rival.post(f"players/{name}/challenge/", {"team": rival.team("Wolves")["id"]})
    assert "challenges you" in ada.follow()
    assert ada.owes() == ["challenge"]
    press(ada.page, "Decline")
    wait_until(lambda: not ada.owes(), "nothing is owed")


def test_a_proposed_time(ada, club):
    ada.listen_for("arranging")
    club.organiser.post(f"{club.route}start/")
    fixture = club.bo.get(f"{club.route}fixtures/")["results"][0]["id"]
    club.bo.post(f"{club.route}fixtures/{fixture}/times/", {"at": (datetime.now(UTC) + timedelta(days=1)).isoformat()})
    assert (ada.follow(), ada.owes()) == ("Wolves proposes a time", ["proposed_time", "fixture"])
    press(ada.page, "Accept")
    wait_until(lambda: ada.owes() == ["fixture"], "only the game is owed")


def test_a_match_starting(site, ada, visitor):
    ada.listen_for("match_start")
    ada.player.start_match(site.player())
    laptop = visitor(ada.player)
    laptop.goto("/rules/")
    expect(laptop.locator(".bulletin")).to_be_visible()
    assert ada.follow() == "Your match against Shamblers has started"
    expect(laptop.locator(".bulletin")).to_be_hidden()


def test_a_new_pairing(ada, club):
    ada.listen_for("pairing")
    club.organiser.post(f"{club.route}start/")
    assert (ada.follow(), ada.owes()) == ("Round 1: you play Wolves", ["fixture"])
    press(ada.page, "Play online")
    fixture = club.bo.get(f"{club.route}fixtures/")["results"][0]["id"]
    match = club.bo.post(f"{club.route}fixtures/{fixture}/play/")["match"]
    club.bo.post(f"matches/{match}/ready/")
    press(ada.page, "Start the match")
    ArenaPage(ada.page).settle()
    assert "fixture" not in ada.owes()


def test_a_deadline_near(ada, club):
    ada.listen_for("deadline")
    club.organiser.post(f"{club.route}start/")
    round = club.organiser.get(f"{club.route}rounds/")["results"][0]["id"]
    deadline = datetime.now(UTC) + timedelta(hours=5)
    club.organiser.post(f"{club.route}rounds/{round}/deadline/", {"deadline": deadline.isoformat()})
    assert (ada.follow(), ada.owes()) == ("Your game against Wolves is due soon", ["fixture"])
    report_a_win(ada)
    assert ada.owes() == []


def test_a_result_to_confirm(ada, club):
    ada.listen_for("confirm_result")
    club.organiser.post(f"{club.route}start/")
    club.bo.post(f"{club.route}reports/", club.entries | {"winner": "red"})
    assert (ada.follow(), ada.owes()) == ("Confirm the result of Ravens v Wolves", ["confirm_result"])
    press(ada.page, "Confirm")
    wait_until(lambda: not ada.owes(), "nothing is owed")
    assert club.bo.get(f"{club.route}results/")["results"][0]["winner"] == "red"


def test_a_nudge(ada, club, visitor):
    ada.listen_for("nudge")
    club.organiser.post(f"{club.route}start/")
    desk = visitor(club.organiser)
    desk.goto(f"/{club.route}desk/")
    press(desk, "Nudge Ravens v Wolves")
    assert (ada.follow(), ada.owes()) == ("Ravens v Wolves is waiting for you", ["fixture"])
    report_a_win(ada)
    assert ada.owes() == []


def test_an_announcement_reaches_an_address_once_it_is_confirmed(site, ada, club, visitor):
    page = ada.page
    page.goto("/accounts/")
    page.get_by_label("Email address").fill("ada@club.example")
    press(page, "Save")
    expect(page.get_by_text("is not confirmed")).to_be_visible()
    page.goto(site.mailbox.link("Confirm your address"))
    press(page, "Confirm")
    expect(page.get_by_role("heading", name="Your address is confirmed")).to_be_visible()

    desk = visitor(club.organiser)
    desk.goto(f"/{club.route}announcements/")
    desk.locator("[name=text]").fill("We meet upstairs this week.")
    press(desk, "Announce it")
    link = site.mailbox.link("An announcement in Tuesday Club")
    assert ada.owes() == ["announcement"]
    page.goto(link)
    expect(page.locator(":target")).to_contain_text("We meet upstairs this week.")
    press(page, "Got it")
    assert ada.owes() == []
    wait_until(lambda: not ada.player.get("account/export/")["notices"]["unsent"], "nothing is left to send")


def test_push_is_turned_on_and_the_worker_shows_it_and_opens_its_page(site, visitor, check_accessible, check_fits):
    player = site.player()
    phone, page = new_subscription(player), visitor(player, phone=True, color_scheme="dark")
    page.add_init_script(SUBSCRIBE_AT_STAND_IN % json.dumps(phone.subscription))
    page.goto("/accounts/")
    press(page, "Choose your notices", "link")
    with page.context.expect_event("serviceworker") as started:
        press(page, "Turn on push on this device")
    expect(page.get_by_text("This device", exact=True)).to_be_visible()
    assert bytes(json.loads(page.evaluate("localStorage.subscribedWith"))) == to_bytes(phone.site_key)
    check_accessible(page)
    check_fits(page)
    press(page, "Send a test")
    (push,) = wait_until(lambda: phone.messages, "a push comes")

    worker = started.value
    page.goto("about:blank")
    worker.evaluate(CLICK_NOTIFICATIONS)
    worker.evaluate(
        "data => dispatchEvent(Object.assign(new PushEvent('push', { data }), { waitUntil() {} }))", json.dumps(push)
    )
    clicked = wait_until(lambda: worker.evaluate("self.clicked"), "the worker opens a page")
    assert clicked == {"title": "Push is working", "body": push["body"], "opened": f"{site.url}/accounts/notices/"}

    # The browser replaces its subscription while the site is closed.
    renewed = new_subscription(player)
    worker.evaluate(REPLACE_SUBSCRIPTION, renewed.subscription)
    (device,) = player.get("account/devices/")["results"]
    player.post(f"account/devices/{device['id']}/test/")
    wait_until(lambda: renewed.messages, "a push comes to the new subscription")

    page.goto(clicked["opened"])
    press(page, "Turn off")
    expect(page.get_by_role("button", name="Turn on push on this device")).to_be_visible()


def test_the_site_can_be_installed_and_an_iphone_is_told_to(site, visitor):
    page = visitor(site.player(), phone=True)
    page.add_init_script("delete window.PushManager; navigator.standalone = false;")
    page.goto("/accounts/notices/")
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert (manifest["display"], manifest["scope"]) == ("standalone", "/")
    for icon in manifest["icons"]:
        png = page.request.get(icon["src"]).body()
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]


def test_an_organiser_adds_a_webhook_and_watches_its_test_arrive(site, club, visitor, check_accessible, check_fits):
    discord, desk = site.receivers.discord(), visitor(club.organiser, phone=True)
    desk.goto(f"/{club.route}desk/")
    press(desk, "Discord and Slack", "link")
    desk.get_by_label("Webhook address").fill(discord.url)
    desk.get_by_label("Format").select_option("Discord")
    press(desk, "Add the webhook")
    discord.awake.clear()
    press(desk, "Send a test")
    expect(desk.get_by_text("1 message is waiting")).to_be_visible()
    discord.awake.set()
    expect(desk.get_by_text("Delivered", exact=True)).to_be_visible()
    check_accessible(desk)
    check_fits(desk)
    club.organiser.post(f"{club.route}start/")
    wait_until(lambda: "Ravens v Wolves" in discord.messages[-1], "the pairings are posted")
