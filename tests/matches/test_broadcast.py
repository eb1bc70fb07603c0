import asyncio

import pytest

from matches import broadcast
from tests.support.relay import Relay
from tests.support.services import MissingProgram, Redis


def test_a_worker_still_hears_after_a_silence_longer_than_the_layer_remembers(settings, monkeypatch):
    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"group_expiry": 2}}
    settings.CHANNEL_LAYERS = {"default": layer}
    monkeypatch.setattr(broadcast, "RENEW_SECONDS", 0.1)

    async def listen():
        wire, heard = broadcast.Wire(), asyncio.Queue()
        running = asyncio.create_task(wire.run(lambda item, worker: heard.put_nowait(item)))
        other = broadcast.Wire()
        sending = asyncio.create_task(other.run(lambda item, worker: None))
        await asyncio.sleep(3.2)
        other.send([broadcast.Update(1, 7)])
        try:
            return await asyncio.wait_for(heard.get(), 10)
        finally:
            running.cancel()
            sending.cancel()

    assert asyncio.run(listen()) == broadcast.Update(1, 7)


@pytest.fixture
def relay(settings):
    """The way to the channel layer's Redis."""
    try:
        server = Redis()
    except MissingProgram as missing:
        pytest.skip(str(missing))
    with server, Relay(server) as relay:
        layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [relay.url]}}
        settings.CHANNEL_LAYERS = {"default": layer}
        yield relay


def test_a_worker_hears_its_own_news_once_without_waiting_for_redis(relay, monkeypatch):
    monkeypatch.setattr(broadcast, "SEND_TIMEOUT", 60)

    async def listen():
        wire, heard = broadcast.Wire(), []
        running = asyncio.create_task(wire.run(lambda item, worker: heard.append(item.revision)))
        await asyncio.sleep(0.2)
        wire.send([broadcast.Update(1, 7)])
        await asyncio.sleep(0.2)
        relay.drop_silently()
        wire.send([broadcast.Update(1, 8)])
        await asyncio.sleep(0)
        running.cancel()
        return heard

    assert asyncio.run(listen()) == [7, 8]


def test_a_listener_whose_connection_is_silently_dropped_makes_another(relay, monkeypatch):
    for name in ("RENEW_SECONDS", "RETRY_SECONDS", "SEND_TIMEOUT"):
        monkeypatch.setattr(broadcast, name, 0.2)

    async def listen():
        wire, other, heard = broadcast.Wire(), broadcast.Wire(), []
        running = asyncio.gather(wire.run(lambda item, worker: heard.append(item.revision)), other._keep_sending())
        async with asyncio.timeout(30):
            for revision in (7, 8):
                while revision not in heard:
                    other.send([broadcast.Update(1, revision)])
                    await asyncio.sleep(0.05)
                relay.drop_silently()
        running.cancel()
        return set(heard)

    assert asyncio.run(listen()) == {7, 8}
