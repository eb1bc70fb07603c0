import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.site import PASSWORD, Site, Socket

TRUSTED_SECONDS = 1


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    guards = {"PAPERWORLDS_RATE_LIMITS": "on", "TEST_SOCKET_TRUSTED_SECONDS": str(TRUSTED_SECONDS)}
    with Site(tmp_path_factory.mktemp("guarded"), REDIS_URL="", **guards) as site:
        yield site


@pytest.mark.parametrize(("kind", "answer", "allowed"), [("chat", "chat", 10), ("ping", "pong", 300)])
def test_a_flood_of_messages_is_refused(guarded, kind, answer, allowed):
    blue = guarded.player()
    with blue.socket(blue.start_match(guarded.player())) as socket:
        socket.receive("state")
        for answered in range(5 * allowed):  # noqa: B007
            socket.send(kind, text="Hello")
            if (reply := socket.receive(answer, "error"))["type"] == "error":
                break
    assert (reply.get("code"), answered >= allowed) == ("too_fast", True)


def test_a_socket_stops_acting_once_its_token_has_gone(guarded):
    blue, red = guarded.player(), guarded.player()
    match = blue.start_match(red)
    with blue.socket(match) as revoked, red.socket(match) as sound:
        guarded.shell(f"Token.objects.filter(user__username={blue.username!r}).delete()")
        time.sleep(TRUSTED_SECONDS)
        with pytest.raises(ConnectionClosed):
            revoked.send("action", seq=0, action={"type": "end"})
            revoked.receive("state", seq=1)
        sound.send("action", seq=0, action={"type": "resign"})
        assert sound.receive("state", status="finished")["seq"] == 1


@pytest.mark.parametrize("change", ["public=False", "hidden=True"])
def test_a_silent_spectator_is_shut_out_when_the_league_turns_private_or_is_hidden(guarded, change):
    blue, red = guarded.player(), guarded.player()
    league = blue.post("leagues/", {"name": "Thursday Club", "game": "arena", "public": True})["id"]
    match = blue.start_match(red)
    guarded.shell(f"Match.objects.filter(code={match!r}).update(circuit=Season.objects.get(league={league}).circuit)")
    url = f"ws://127.0.0.1:{guarded.port}/ws/matches/{match}/"
    with Socket(connect(url, proxy=None).__enter__()) as nobody, red.socket(match) as player:
        nobody.receive("state")
        guarded.shell(f"League.objects.filter(pk={league}).update({change})")
        assert nobody.receive("error")["code"] == "no_such_match"
        with pytest.raises(ConnectionClosed):
            nobody.receive("state")
        blue.post(f"matches/{match}/actions/", {"seq": 0, "action": {"type": "end"}})
        assert player.receive("state", seq=1)["turn"] == "red"


def test_a_personal_socket_says_when_its_login_has_ended(guarded):
    player = guarded.player()
    url = f"ws://127.0.0.1:{guarded.port}/ws/me/"
    with connect(url, proxy=None) as connection:
        assert Socket(connection).receive("signed_in", "signed_out")["type"] == "signed_out"
    with connect(url, proxy=None, additional_headers=player.headers) as connection:
        socket = Socket(connection)
        assert socket.receive("started")["matches"] == []
        player.post("account/delete/", {"password": PASSWORD})
        assert socket.receive("signed_out") == {"type": "signed_out"}
