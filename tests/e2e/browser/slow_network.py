"""A loopback proxy that holds up the browser's traffic by random times, to bring out races that are otherwise rare."""

import asyncio
import random
import threading
from contextlib import contextmanager, suppress

LOOPBACK = "127.0.0.1"
SOCKS_NO_PASSWORD = b"\5\0"
SOCKS_CONNECTED = b"\5\0\0\1" + bytes(6)


@contextmanager
def slow_network(longest_lag):
    """Yields the arguments that send Chromium through the proxy. With no lag there is no proxy."""
    if not longest_lag:
        yield []
        return
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(lambda *browser: _connect(*browser, longest_lag), LOOPBACK, 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    yield [
        f"--proxy-server=socks5://{LOOPBACK}:{server.sockets[0].getsockname()[1]}",
        "--proxy-bypass-list=<-loopback>",
    ]
    loop.call_soon_threadsafe(server.close)


async def _connect(from_browser, to_browser, longest_lag):
    with suppress(OSError, asyncio.IncompleteReadError):
        _, methods = await from_browser.readexactly(2)
        await from_browser.readexactly(methods)
        to_browser.write(SOCKS_NO_PASSWORD)
        # Chromium always gives the host as a name, whose length ends these five bytes.
        host = await from_browser.readexactly((await from_browser.readexactly(5))[-1])
        port = int.from_bytes(await from_browser.readexactly(2))
        if host.decode() in (LOOPBACK, "localhost"):
            from_site, to_site = await asyncio.open_connection(LOOPBACK, port)
            to_browser.write(SOCKS_CONNECTED)
            await asyncio.gather(_carry(from_browser, to_site, longest_lag), _carry(from_site, to_browser, longest_lag))
    to_browser.close()


async def _carry(source, target, longest_lag):
    with suppress(OSError):
        while data := await source.read(2**20):
            # Mostly brief and sometimes long, so that answers overtake each other.
            await asyncio.sleep(longest_lag * random.random() ** 3)
            target.write(data)
    target.close()
