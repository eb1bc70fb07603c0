import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from uvicorn.supervisors import Multiprocess

from accounts.services.first_admin import first_admin_path
from core.addresses import EVERY_ADDRESS, LISTENING_VARIABLE, network_addresses
from matches.clocks import beat
from paperworlds.background import load_jobs
from paperworlds.services.database import explaining_database_errors, migrate

if sys.platform != "win32":
    import resource

LARGEST_SOCKET_FRAME = 64 * 1024
# macOS calls its limit infinite, yet refuses a large one. Every version takes the last of these.
OPEN_FILES = (1_048_576, 65_536, 24_576, 10_240)


class Command(BaseCommand):
    help = "Bring the database up to date, then serve pages, the API, sockets and background work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in others on your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="more than one needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "Several workers need Redis, or players on different workers would not see each other's moves. "
                "Set REDIS_URL, or run one worker."
            )
        # Each worker loads them again, but a worker that fails to start is only replaced by another.
        load_jobs()
        _allow_more_open_files()
        listener = _listen(host, port)
        os.environ[LISTENING_VARIABLE] = host
        admin_path = _prepare_database()
        self._announce(host, listener.getsockname()[1], admin_path)
        config = uvicorn.Config(
            "paperworlds.asgi:application",
            workers=workers,
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            ws="websockets-sansio",
            ws_max_size=LARGEST_SOCKET_FRAME,
            # Compression would double each socket's memory.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=5,
            timeout_worker_healthcheck=30,
        )
        with suppress(KeyboardInterrupt):
            if workers > 1:
                Multiprocess(config, sockets=[listener]).run()
            else:
                uvicorn.Server(config).run(sockets=[listener])

    def _announce(self, host: str, port: int, admin_path: str | None) -> None:
        here = _url("127.0.0.1" if host == EVERY_ADDRESS[0] else "::1" if host == EVERY_ADDRESS[1] else host, port)
        self.stdout.write(f"Paperworlds is at {here}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif host in EVERY_ADDRESS:
            names = network_addresses() or [socket.gethostname()]
            addresses = " or ".join(f"{_url(name, port)}/" for name in names)
            self.stdout.write(f"Friends on your network can use {addresses}")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if admin_path:
            self.stdout.write(
                f"There is no admin yet. This link makes one, once: {settings.PUBLIC_URL or here}{admin_path}"
            )
        self.stdout.flush()


def _allow_more_open_files() -> None:
    """Each socket is an open file, and systemd and macOS start a program with room for few."""
    if sys.platform == "win32":
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= limit:
            return
        with suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))


def _listen(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # Only Windows has the first, and there the second would let two servers share a port.
    listener.setsockopt(socket.SOL_SOCKET, getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR), 1)
    try:
        listener.bind((host, port))
        # At once, because until then another server could bind the same port.
        listener.listen(2048)
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(f"Cannot listen on {host} port {port}: {reason}. Choose another --host or --port.") from None
    return listener


def _prepare_database() -> str | None:
    with explaining_database_errors():
        migrate()
        # Clocks get back the time that the site was down before anyone can look at them.
        beat()
        admin_path = first_admin_path()
    connection.close()
    # A worker's connections are set up differently, and with several workers this process needs none.
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    return admin_path


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
