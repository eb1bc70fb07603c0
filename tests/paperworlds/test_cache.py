import socket

from paperworlds.cache import SharedCache


def test_a_redis_that_does_not_answer_is_waited_for_once_and_later_tried_again(monkeypatch):
    monkeypatch.setattr(SharedCache, "resting_until", 0.0)
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        url = f"redis://127.0.0.1:{frozen.getsockname()[1]}/0"

        def cache():
            return SharedCache([url], {"OPTIONS": {"socket_timeout": 0.05}})

        cache().set("greeting", "hello")
        first_rest = SharedCache.resting_until
        assert cache().get_many(["greeting"]) == {"greeting": "hello"}
        assert SharedCache.resting_until == first_rest > 0

        SharedCache.resting_until = 0.0
        assert cache().get("greeting") == "hello"
        assert SharedCache.resting_until > first_rest
