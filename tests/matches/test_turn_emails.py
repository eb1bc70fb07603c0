import time
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from accounts.models import Notice, QueuedMail
from accounts.services.looking import look_at, look_away
from accounts.services.mail_queue import deliver_mail
from accounts.services.notice_emails import queue_notice_emails
from accounts.services.stop_emails import is_stopped, stop_link
from matches import clocks
from matches.services.notices import notify_waiting_players
from teams.services.create import rename_team
from tests.support.matches import act

END = {"type": "end"}


def mail_waiting_players():
    notify_waiting_players()
    queue_notice_emails()


def send_emails():
    mail_waiting_players()
    deliver_mail()


@pytest.fixture
def wait(monkeypatch):
    """`wait(seconds)` lets time pass with the server up."""
    now_ms = clocks.now_ms()
    monkeypatch.setattr(time, "time_ns", lambda: now_ms * 1_000_000)

    def let_pass(seconds):
        nonlocal now_ms
        now_ms += seconds * 1000
        clocks.Pulse.objects.update(at_ms=now_ms)

    return let_pass


@pytest.fixture
def mailing(wait, settings, live_match, owner, opponent):
    settings.MAIL_ENABLED, settings.PUBLIC_URL = True, "https://games.example"
    settings.NOTICE_WAIT_SECONDS = 0
    for user in (owner, opponent):
        user.email = f"{user.username}@games.example"
        user.save()
    return live_match


def test_a_waiting_turn_gets_one_email(wait, mailing, mailoutbox, opponent, zombies):
    rename_team(opponent, zombies, "<b>Åsa's</b>")
    send_emails()
    assert mailoutbox == []
    for _ in range(2):
        wait(200)
        send_emails()
    act(mailing, END)
    wait(200)
    send_emails()
    assert [mail.to for mail in mailoutbox] == [["owner@games.example"], ["opponent@games.example"]]
    assert mailoutbox[0].subject == "Your turn against <b>Åsa's</b>"
    assert "<b>Åsa's</b>" in mailoutbox[0].body
    assert f"https://games.example/matches/{mailing.code}/" in mailoutbox[0].body


def test_a_player_at_the_board_is_told_of_their_turn_only_once_they_leave_it(wait, mailing, mailoutbox, owner):
    board = mailing.get_absolute_url()
    wait(200)
    look_at(owner.pk, board)
    look_away(owner.pk, "/play/")
    send_emails()
    assert (mailoutbox, Notice.objects.count()) == ([], 0)
    look_away(owner.pk, board)
    send_emails()
    assert len(mailoutbox) == 1


def test_a_push_comes_sooner_than_an_email(wait, mailing, mailoutbox, owner):
    owner.devices.create(url="http://127.0.0.1/push", name="Phone")
    wait(40)
    send_emails()
    (due,) = Notice.objects.filter(due_at__lte=timezone.now())
    assert (due.device.name, mailoutbox) == ("Phone", [])
    assert Notice.objects.get(device=None).due_at - due.due_at == timedelta(seconds=80)


def test_turn_emails_can_be_switched_off(wait, mailing, mailoutbox, owner):
    owner.email_turns = False
    owner.save()
    wait(200)
    send_emails()
    assert mailoutbox == []


def test_a_turn_is_marked_as_mailed_only_together_with_its_email(wait, mailing, mailoutbox, monkeypatch):
    wait(200)
    with monkeypatch.context() as failing, pytest.raises(OperationalError):
        failing.setattr(QueuedMail, "save", Mock(side_effect=OperationalError))
        mail_waiting_players()
    send_emails()
    assert len(mailoutbox) == 1


def test_a_turn_played_before_its_email_could_leave_needs_none(wait, mailing, mailoutbox):
    wait(200)
    mail_waiting_players()
    mail_waiting_players()
    assert QueuedMail.objects.count() == 1
    act(mailing, END)
    send_emails()
    assert mailoutbox == []


def test_a_stranger_stops_turn_emails_for_every_account_with_no_login(wait, mailing, mailoutbox, api, opponent):
    wait(200)
    send_emails()
    link = mailoutbox[0].body.split()[-1]
    assert mailoutbox[0].extra_headers["List-Unsubscribe"] == f"<{link}>"
    stranger = Client(enforce_csrf_checks=True)
    assert "Stop these emails" in stranger.get(link).text
    assert not is_stopped("owner@games.example")
    assert "are stopped" in stranger.post(link, {"List-Unsubscribe": "One-Click"}).text

    opponent.email = "Owner+again@games.example"
    opponent.save()
    act(mailing, END)
    wait(200)
    send_emails()
    assert len(mailoutbox) == 1
    assert "stopped by the link" in api(opponent).get("/accounts/").text

    stranger.post(link, {"resume": ""})
    act(mailing, END)
    wait(200)
    send_emails()
    assert len(mailoutbox) == 2


def test_a_stop_link_that_was_altered_stops_nothing(db, client):
    assert client.post(stop_link("owner@games.example")[:-3] + "/").status_code == 404
    assert not is_stopped("owner@games.example")
