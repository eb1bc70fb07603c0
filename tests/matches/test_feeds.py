import asyncio
import json

import pytest

from matches.live import feeds, topics
from matches.live.rooms import Viewer

pytestmark = pytest.mark.no_database


class Weather:
    """A topic that counts its readings, and pages that note when they are told."""

    def __init__(self):
        self.version, self.readings, self.heard = "dry", 0, []

    def read(self, key):
        self.readings += 1
        if self.version is None:
            raise OSError("The database is away.")
        return self.version

    def page(self):
        async def send(message):
            self.heard.append((json.loads(message["text"])["version"], asyncio.get_running_loop().time()))

        viewer = Viewer(None, send, wants_presence=False)
        feeds.watch(viewer, ["weather:1"])
        return viewer

    async def until(self, condition):
        async with asyncio.timeout(10):
            while not condition():
                await asyncio.sleep(0.005)


@pytest.fixture
def weather(monkeypatch):
    weather = Weather()
    topic = topics.Topic("weather", weather.read, lambda *_: True, follows={"wind": lambda *_: [1]}, sweep_seconds=60)
    monkeypatch.setitem(topics.all_topics(), "weather", topic)
    for name, value in {"REST_SECONDS": 0.01, "GATHER_SECONDS": 0.01, "PAGES_A_SECOND": 200}.items():
        monkeypatch.setattr(feeds, name, value)
    return weather


def test_a_burst_of_changes_is_read_once_and_a_crowd_is_told_a_few_at_a_time(weather):
    async def scene():
        gathering = asyncio.create_task(feeds.keep_gathering())
        pages = [weather.page() for _ in range(20)]
        await weather.until(lambda: len(weather.heard) == 20)
        weather.version = "wet"
        for _ in range(100):
            feeds.hear("weather:1")
        await weather.until(lambda: len(weather.heard) == 40)
        for page in pages:
            feeds.forget(page, ["weather:1"])
        await weather.until(lambda: not feeds._feeds)
        gathering.cancel()

    asyncio.run(scene())
    versions, times = zip(*weather.heard[20:], strict=True)
    assert set(versions) == {"wet"} and weather.readings == 2
    assert times[-1] - times[0] >= 15 / 200


def test_a_feed_follows_another_topic_and_outlives_a_failed_reading(weather):
    async def scene():
        gathering = asyncio.create_task(feeds.keep_gathering())
        weather.version = None
        weather.page()
        await weather.until(lambda: weather.readings)
        weather.version = "wet"
        feeds.hear("wind:4")
        await weather.until(lambda: weather.heard)
        gathering.cancel()

    asyncio.run(scene())
    assert [version for version, _ in weather.heard] == ["wet"]
