import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.site import Site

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
