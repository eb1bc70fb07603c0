"""The check on where webhooks and push may go. It is a plain function, so nothing here opens a connection."""

import pytest

from accounts.queries.hosts import PUSH_HOSTS, is_allowed, may_post_to

KNOWN = (*PUSH_HOSTS, "discord.com")
LISTED = ("bots.club.example", "relay.example:8080", "[fd00::7]:81")


@pytest.mark.parametrize(
    "url",
    [
        "https://discord.com/api/webhooks/1/a-b_c?thread_id=2",
        "HTTPS://Discord.com:443/api/webhooks/1/a",
        "https://fcm.googleapis.com/fcm/send/abc:APA91b",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQY%2b%3d",
        "http://bots.club.example",
        "https://bots.club.example:9000/hook",
        "http://relay.example:8080/hook",
        "http://[fd00::7]:81/hook",
    ],
)
def test_known_services_and_listed_hosts_are_allowed(url):
    assert is_allowed(url, KNOWN, LISTED)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "discord.com/api/webhooks/1/a",
        "http://discord.com/api/webhooks/1/a",
        "http://discord.com:443/",
        "https://discord.com:8443/",
        "https://discord.com:99999/",
        "https://discord.com.other.example/",
        "https://notdiscord.com/",
        "https://sub.discord.com/",
        "https://discord.com./",
        "https://discord.com@other.example/",
        "https://name@discord.com/",
        "https://other.example\\@discord.com/",
        "https://other.example#@discord.com/",
        "https://other.example/?discord.com",
        "https://dіscord.com/",
        "https://discord.com/a\r\nHost: other.example",
        "https://discord.com/\n",
        "https://discord.com/" + "a" * 2000,
        "https://push.apple.com/",
        "https://notpush.apple.com/",
        "ftp://bots.club.example/",
        "http://sub.bots.club.example/",
        "http://relay.example/",
        "http://relay.example:8081/",
        "http://[fd00::7]/",
        "http://[:::]/",
        "http://localhost/",
        "https://127.0.0.1/",
        "https://10.0.0.1/",
    ],
)
def test_every_other_address_is_refused(url):
    assert not is_allowed(url, KNOWN, LISTED)


def test_the_tests_own_settings_allow_no_real_service():
    assert not may_post_to("https://discord.com/api/webhooks/1/a", KNOWN)
