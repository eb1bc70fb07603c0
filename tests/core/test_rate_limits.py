import secrets
import socket
from contextlib import suppress

import pytest
import redis

from core import rate_limits
from core.rate_limits import limit
from core.refusals import TooFast
from tests.support.services import MissingProgram, Redis


def connections_made_to(listener):
    listener.setblocking(False)
    count = 0
    with suppress(BlockingIOError):
        while True:
            listener.accept()[0].close()
            count += 1
    return count


def test_a_frozen_redis_is_asked_once_and_again_later_while_the_limit_holds(settings, monkeypatch):
    caller = secrets.token_hex()
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        settings.RATE_LIMITS, settings.REDIS_URL = True, f"redis://127.0.0.1:{frozen.getsockname()[1]}/0"
        for _ in range(30):
            limit("export", caller)
        with pytest.raises(TooFast):
            limit("export", caller)
        assert connections_made_to(frozen) == 1

        later = rate_limits.monotonic() + rate_limits.AVOID_REDIS_SECONDS
        monkeypatch.setattr(rate_limits, "monotonic", lambda: later)
        limit("chat", caller)
        assert connections_made_to(frozen) == 1


@pytest.mark.parametrize("as_written", ["ink,paper", "ink%2Cpaper"])
def test_a_redis_password_may_hold_a_comma(settings, as_written):
    try:
        server = Redis()
    except MissingProgram as missing:
        pytest.skip(str(missing))
    with server, redis.Redis.from_url(server.url) as client:
        client.config_set("requirepass", "ink,paper")
        settings.RATE_LIMITS, settings.REDIS_URL = True, server.url.replace("//", f"//:{as_written}@")
        limit("export", "someone")
        assert client.mget(client.keys()) == [b"1"]
