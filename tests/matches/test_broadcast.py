import asyncio

from matches import broadcast


def test_a_worker_still_hears_after_a_silence_longer_than_the_layer_remembers(settings, monkeypatch):
    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"group_expiry": 2}}
    settings.CHANNEL_LAYERS = {"default": layer}
    monkeypatch.setattr(broadcast, "RENEW_SECONDS", 0.1)

    async def listen():
        wire, heard = broadcast.Wire(), asyncio.Queue()
        running = asyncio.create_task(wire.run(lambda item, worker: heard.put_nowait(item)))
        await asyncio.sleep(3.2)
        wire.send([broadcast.Update(1, 7)])
        try:
            return await asyncio.wait_for(heard.get(), 10)
        finally:
            running.cancel()

    assert asyncio.run(listen()) == broadcast.Update(1, 7)
