"""Choosing notices, and getting them by email and by push."""

import re
import secrets
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.test import Client

from accounts.models import Device, Notice, User
from accounts.queries import notices as queries
from accounts.services.notice_emails import queue_notice_emails
from accounts.services.notices import notify, withdraw_notices
from accounts.services.push_key import make_push_key, public_push_key
from accounts.services.stop_emails import stop_link
from paperworlds.queries.account_export import export_account
from paperworlds.services.account_deletion import delete_account
from tests.support.delivering import deliver, let_pass, receivers_fixture, subscribe  # noqa: F401
from tests.support.receivers import CURVE, decrypt, to_bytes

NUDGE = Notice.Kind.NUDGE
SETTINGS = "/api/v1/account/notices/"
RENEWAL = "/accounts/devices/renew/"


@pytest.fixture(autouse=True)
def _every_cause_stands(monkeypatch):
    monkeypatch.setattr(queries, "_checks", dict)


@pytest.fixture
def reader(settings, receivers, owner):
    settings.MAIL_ENABLED, settings.PUBLIC_URL = True, "https://games.example"
    owner.email, owner.email_status = "owner@games.example", "confirmed"
    owner.save()
    return owner


@pytest.fixture
def phone(reader, receivers):
    return subscribe(reader, receivers)


def tell(user, about=1, kind=NUDGE, **wording):
    user.refresh_from_db()
    notify([user], kind, about=about, **{"title": f"Notice {about}", "path": f"/page/{about}/"} | wording)


def test_the_stand_in_decrypts_the_example_in_rfc_8291():
    key = ec.derive_private_key(int.from_bytes(to_bytes("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), CURVE)
    body = to_bytes(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl"
        "7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert decrypt(body, key, to_bytes("BTBZMqHH6r4Tts7J_aSIgg")) == b"When I grow up, I want to be a watermelon"


def test_a_notice_arrives_once_by_email_and_as_an_encrypted_push(reader, phone, mailoutbox):
    tell(reader, title="<b>Åsa's</b>\r\n東京ゾンビ", text="Play & win")
    deliver()
    deliver()
    title = "<b>Åsa's</b> 東京ゾンビ"
    assert phone.messages == [{"kind": "nudge", "title": title, "body": "Play & win", "url": "/page/1/"}]
    assert b"Play" not in phone.requests[0].body
    (mail,) = mailoutbox
    assert mail.subject == title
    assert mail.body.startswith(f"{title}\nPlay & win\nhttps://games.example/page/1/\n")
    assert mail.body.split()[-1] == stop_link(reader.email)
    assert not Notice.objects.exists()


def test_the_longest_push_still_fits(reader, phone):
    tell(reader, title="🎲" * 500, text="\x01🎲" * 5000)
    deliver()
    assert phone.messages[0]["body"].endswith("…")


def test_a_notice_is_undone_with_whatever_caused_it(reader, phone):
    with transaction.atomic():
        tell(reader)
        assert Notice.objects.count() == 2
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


@pytest.mark.parametrize(("email", "push"), [(True, False), (False, True), (False, False)])
def test_each_kind_goes_only_in_the_ways_chosen(reader, phone, api, mailoutbox, email, push):
    api(reader).patch(SETTINGS, {"choices": {"nudge": {"email": email, "push": push}}})
    tell(reader)
    deliver()
    assert (len(mailoutbox), len(phone.messages)) == (email, push)
    tell(reader, kind=Notice.Kind.DEADLINE)
    deliver()
    assert (len(mailoutbox), len(phone.messages)) == (email + 1, push + 1)


def test_switching_a_kind_off_stops_what_was_waiting(reader, phone, browse, mailoutbox):
    tell(reader)
    browse(reader).post("/accounts/notices/", {"push_turn": "on"})
    deliver()
    assert (mailoutbox, phone.requests, Notice.objects.count()) == ([], [], 0)


def test_email_turns_is_the_same_switch_as_turns_by_email(reader, api):
    client = api(reader)
    assert client.patch(SETTINGS, {"email_turns": False}).data["choices"]["turn"] == {"email": False, "push": True}
    assert client.patch(SETTINGS, {"choices": {"turn": {"email": True}}}).data["email_turns"]


@pytest.mark.parametrize("choices", [{"gossip": {"push": True}}, {"turn": {"pigeon": True}}, {"turn": "push"}])
def test_an_unknown_choice_saves_nothing(reader, api, choices):
    assert api(reader).patch(SETTINGS, {"choices": choices, "email": "new@games.example"}).status_code == 400
    assert User.objects.get().email == reader.email


def test_notices_that_are_due_together_arrive_as_one(reader, phone, mailoutbox):
    for about in range(25):
        tell(reader, about)
    tell(reader, 24)
    deliver()
    ((mail,), (push,)) = mailoutbox, phone.messages
    assert mail.subject == "Notice 0, and 24 more"
    assert "There are 5 more" in mail.body
    assert (push["title"], push["body"].split("\n")[:2], push["url"]) == ("Notice 0", ["Notice 1", "Notice 2"], "/")


def test_a_stream_of_notices_slows_to_a_pace_and_loses_none(reader, phone, mailoutbox):
    for about in range(14):
        tell(reader, about)
        deliver()
    assert (len(mailoutbox), len(phone.messages)) == (6, 10)
    let_pass(timedelta(minutes=30))
    deliver()
    assert [mail.subject for mail in mailoutbox[6:]] == ["Notice 6, and 7 more"]
    assert [push["body"] for push in phone.messages[10:]] == ["Notice 11\nNotice 12\nNotice 13"]


def test_an_email_leaves_out_a_notice_that_was_withdrawn_while_it_waited(reader, mailoutbox):
    tell(reader, 1)
    tell(reader, 2)
    queue_notice_emails()
    withdraw_notices(NUDGE, 1)
    deliver()
    assert [mail.subject for mail in mailoutbox] == ["Notice 2"]


def test_the_stop_link_stops_every_kind(reader, client, mailoutbox):
    client.post(stop_link(reader.email))
    tell(reader)
    deliver()
    assert (mailoutbox, Notice.objects.count()) == ([], 0)


@pytest.mark.parametrize(("status", "attempts"), [(500, 2), (429, 2), (400, 1)])
def test_a_push_is_tried_again_only_if_that_could_help(reader, phone, status, attempts):
    phone.next_answers.append((status, {}, ""))
    tell(reader)
    deliver()
    assert len(phone.requests) == 1
    assert str(status) in Device.objects.get().last_fault
    let_pass(timedelta(seconds=5))
    deliver()
    assert (len(phone.requests), Notice.objects.count()) == (attempts, 0)


@pytest.mark.parametrize("status", [404, 410])
def test_a_browser_that_unsubscribed_is_sent_nothing_more_and_its_user_can_see_that(reader, phone, browse, status):
    phone.next_answers.append((status, {}, ""))
    for about in (1, 2):
        tell(reader, about)
        deliver()
    assert (len(phone.requests), Notice.objects.count()) == (1, 0)
    assert "Push has stopped." in browse(reader).get("/accounts/notices/").text


def form_of(browser):
    return {"endpoint": browser.url, **browser.subscription["keys"]}


@pytest.mark.parametrize("lapsed", [False, True])
def test_a_browser_that_replaces_its_subscription_keeps_its_push(reader, receivers, browse, lapsed):
    make_push_key()
    client, old, new = browse(reader), receivers.browser(public_push_key()), receivers.browser(public_push_key())
    client.post("/accounts/devices/", form_of(old))
    if lapsed:
        old.next_answers.append((410, {}, ""))
        tell(reader)
        deliver()
    assert client.get(RENEWAL).json()["device"]["lapsed"] == lapsed
    client.post(RENEWAL, form_of(new))
    tell(reader, 2)
    deliver()
    assert ([push["title"] for push in new.messages], Device.objects.count()) == (["Notice 2"], 1)


def test_a_device_that_was_turned_off_is_not_renewed(reader, receivers, browse):
    client = browse(reader)
    client.post("/accounts/devices/", form_of(receivers.browser("")))
    browse(reader).post(f"/accounts/devices/{Device.objects.get().pk}/", {"remove": ""})
    assert client.get(RENEWAL).json()["device"] is None
    client.post(RENEWAL, form_of(receivers.browser("")))
    assert not Device.objects.exists()


def test_signing_out_ends_push_that_an_earlier_login_turned_on(reader, phone, browse):
    client = browse(reader)
    client.post(RENEWAL, form_of(phone))
    client.post("/accounts/logout/")
    assert not Device.objects.exists()


def test_one_push_that_cannot_be_made_holds_up_no_other(reader, receivers, phone, caplog):
    laptop = subscribe(reader, receivers)
    Device.objects.filter(url=phone.url).update(public_key="")
    tell(reader)
    deliver()
    assert len(laptop.messages) == 1
    assert "could not be prepared" in caplog.text


def test_the_key_is_made_once(db):
    assert public_push_key() == ""
    make_push_key()
    key = public_push_key()
    make_push_key()
    assert (public_push_key(), len(to_bytes(key))) == (key, 65)


def test_a_device_is_added_tested_and_removed_through_the_api(reader, receivers, api):
    make_push_key()
    client = api(reader)
    browser = receivers.browser(client.get(SETTINGS).data["push_key"])
    agent = {"User-Agent": "Mozilla/5.0 (Linux; Android 14) Chrome/126.0 Mobile Safari/537.36"}
    for _ in range(2):
        device = client.post("/api/v1/account/devices/", browser.subscription, headers=agent).data
    assert client.post(f"/api/v1/account/devices/{device['id']}/test/").status_code == 202
    deliver()
    (listed,) = client.get("/api/v1/account/devices/").data["results"]
    assert (listed["name"], listed["last_delivery"]["status"]) == ("Chrome on Android", 201)
    assert browser.messages[0]["title"] == "Push is working"
    client.delete(f"/api/v1/account/devices/{device['id']}/")
    assert not Device.objects.exists()


@pytest.mark.parametrize("keys", [{"p256dh": "BAAA"}, {"p256dh": "B" + "A" * 86}, {"auth": "short"}, {"auth": "é"}])
def test_keys_that_no_browser_made_are_refused(reader, receivers, api, keys):
    subscription = receivers.browser("").subscription
    subscription["keys"] |= keys
    assert api(reader).post("/api/v1/account/devices/", subscription).data["code"] == "bad_keys"


def test_a_shared_browser_gets_only_the_notices_of_whoever_is_signed_in(reader, opponent, receivers, browse):
    subscription = receivers.browser("").subscription
    form = {"endpoint": subscription["endpoint"], **subscription["keys"]}
    browse(reader).post("/accounts/devices/", form)
    client = browse(opponent)
    client.post("/accounts/devices/", form)
    assert Device.objects.get().user == opponent
    client.post("/accounts/logout/")
    assert not Device.objects.exists()


def test_export_and_deletion_cover_notices_and_devices(reader, phone):
    tell(reader)
    exported = export_account(reader)["notices"]
    assert ([device["name"] for device in exported["devices"]], len(exported["unsent"])) == (["Phone"], 2)
    assert phone.url not in str(exported)
    delete_account(reader, "paper and ink")
    assert not (Notice.objects.exists() or Device.objects.exists())


def confirmation_link(mail):
    return re.search(r"/accounts/confirm-email/\S+", mail.body)[0]


def test_a_new_address_gets_nothing_but_its_link_until_that_is_followed(reader, browse, mailoutbox):
    browse(reader).post("/accounts/", {"email": "new@games.example", "email_turns": "on"})
    tell(reader, kind=Notice.Kind.TURN)
    Client().post("/accounts/password/reset/", {"email": "new@games.example"})
    deliver()
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == (["new@games.example"], "Confirm your address for Paperworlds")
    Client().get(confirmation_link(mail))
    assert User.objects.get().email_status == "unconfirmed"
    assert "is confirmed" in Client().post(confirmation_link(mail)).text
    tell(reader)
    deliver()
    assert mailoutbox[1].subject == "Notice 1"


def test_a_link_confirms_only_the_address_that_it_went_to(reader, api, mailoutbox):
    api(reader).patch(SETTINGS, {"email": "mine@games.example"})
    deliver()
    api(reader).patch(SETTINGS, {"email": "strangers@games.example"})
    key = confirmation_link(mailoutbox[0]).split("/")[-2]
    assert api().post("/api/v1/auth/confirm-email/", {"key": key}).data["code"] == "old_link"
    assert api().post("/api/v1/auth/confirm-email/", {"key": key[:-1]}).data["code"] == "bad_link"
    assert not api(reader).get(SETTINGS).data["email_confirmed"]


def test_an_address_stored_by_an_earlier_release_keeps_its_reminders_and_resets_and_no_more(reader, browse, mailoutbox):
    User.objects.update(email_status=User._meta.get_field("email_status").default)
    browse(reader).post("/accounts/", {"email": reader.email, "email_turns": "on"})
    tell(reader, 1)
    tell(reader, 2, kind=Notice.Kind.TURN)
    Client().post("/accounts/password/reset/", {"email": reader.email})
    deliver()
    reset, reminder = mailoutbox
    assert ("/password/reset/" in reset.body, reminder.subject) == (True, "Notice 2")


def test_a_strangers_mailbox_gets_five_links_a_day_at_most(reader, api, settings, mailoutbox):
    # Counts outlive a test.
    settings.RATE_LIMITS, name = True, secrets.token_hex(4)
    for number in range(7):
        api(reader).patch(SETTINGS, {"email": f"{name}+{number}@games.example"})
        deliver()
    assert len(mailoutbox) == 5
    assert api(reader).post("/api/v1/account/send-confirmation/").status_code == 429
