"""A loopback relay to one of the tests' own services, which can fail in the ways that a network does."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, service):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._service_port = service.port
        self.url = service.url.replace(f":{service.port}/", f":{self._listener.getsockname()[1]}/")
        self._sockets, self._dropped = [], set()
        self.refusing = False
        # The next connection to send these bytes is dropped silently, and they never arrive.
        self.drop_at = None

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._sockets):
            _hang_up(each)
            each.close()

    def drop_silently(self):
        """As a firewall does: neither end of any open connection hears anything again, and new ones work."""
        self._dropped.update(self._sockets)

    def cut(self):
        """Close every connection, and refuse new ones until `refusing` is turned off."""
        self.refusing = True
        for each in self._sockets:
            _hang_up(each)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, near):
        try:
            if self.refusing:
                raise ConnectionRefusedError
            far = socket.create_connection(("127.0.0.1", self._service_port))
        except OSError:
            return near.close()
        self._sockets += [near, far]
        for source, target in ((near, far), (far, near)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._carry, args=(source, target), daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.drop_at and self.drop_at in data:
                    self.drop_at = None
                    self._dropped.update((source, target))
                if source not in self._dropped:
                    target.sendall(data)
        if source not in self._dropped:
            _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
