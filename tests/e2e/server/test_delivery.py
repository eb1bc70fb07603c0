"""Webhooks and push from a real server, which is killed along the way."""

import sqlite3
from contextlib import closing

from tests.support.receivers import Receivers
from tests.support.site import Site, wait_until


def push_key_in(backup):
    with closing(sqlite3.connect(backup)) as database:
        return database.execute("SELECT private_pem FROM accounts_pushkey").fetchall()


def test_what_was_waiting_is_delivered_once_after_a_crash_and_the_push_key_is_kept(tmp_path):
    with Receivers() as receivers, Site(tmp_path / "site", PAPERWORLDS_WEBHOOK_HOSTS=receivers.host) as site:
        organiser, slack = site.player(), receivers.slack()
        phone = receivers.browser(wait_until(lambda: organiser.get("account/notices/")["push_key"], "it has a key"))
        organiser.post("account/devices/", phone.subscription)
        league = organiser.post("leagues/", {"name": "Tuesday Club", "game": "arena", "format": "round_robin"})
        route = f"leagues/{league['id']}/"
        organiser.post(f"{route}webhooks/", {"url": slack.url, "format": "slack"})
        organiser.post(f"{route}entries/", {"name": "Ravens"})
        organiser.post(f"{route}kept-teams/", {"name": "Wolves"})
        for receiver in (slack, phone):
            receiver.next_answers += [(503, {"Retry-After": 2}, "")] * 100
        organiser.post(f"{route}start/")
        for listing in (f"{route}webhooks/", "account/devices/"):
            wait_until(lambda: organiser.get(listing)["results"][0]["last_delivery"], "it was tried")  # noqa: B023

        site.kill()
        for receiver in (slack, phone):
            receiver.next_answers.clear()
        site.start()
        wait_until(lambda: slack.messages and phone.messages, "both are delivered")
        wait_until(lambda: not organiser.get(f"{route}webhooks/")["results"][0]["waiting"], "the queue is empty")
        assert [message.split("\n")[1] for message in slack.messages] == ["• Ravens v Wolves"]
        assert [push["title"] for push in phone.messages] == ["Round 1: you play Wolves"]
        assert slack.url not in site.log

        site.run("backup", tmp_path / "backup.sqlite3")
        assert len(push_key_in(tmp_path / "backup.sqlite3")) == 1
