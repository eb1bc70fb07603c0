"""Throwaway PostgreSQL and Redis servers on loopback, for CI, the benchmark and the tests that restart them."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import redis

from tests.support.site import wait_until


class MissingProgram(Exception):
    pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Service:
    def __init__(self):
        self.port, self.process = free_port(), None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="paperworlds-service-"))
        try:
            self.prepare()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        self.process = self.launch(cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_until(self.answers, f"{type(self).__name__} answers")
        return self

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def crash(self):
        """Stop with no chance to save anything."""
        if self.process:
            self.process.send_signal(self.crash_signal)
            self.process.wait()
            self.process = None


class Postgres(Service):
    # PostgreSQL's immediate shutdown, after which it recovers from its log.
    crash_signal = signal.SIGQUIT

    def __init__(self):
        super().__init__()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        initdb = shutil.which("initdb", path=os.pathsep.join([*debian, os.environ["PATH"]]))
        if initdb is None:
            raise MissingProgram("PostgreSQL's initdb is missing. On Debian: apt-get install postgresql")
        self.programs = Path(initdb).parent
        # PostgreSQL will not run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = [self.programs / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale"]
        subprocess.run([*initdb, "--no-sync"], cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def launch(self, **options):
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return subprocess.Popen([self.programs / "postgres", *where, "-N", "300"], user=self.user, **options)

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


class Redis(Service):
    crash_signal = signal.SIGKILL

    def __init__(self, password=""):
        super().__init__()
        self.password = password
        credentials = f":{password}@" if password else ""
        self.url = f"redis://{credentials}127.0.0.1:{self.port}/0"
        if shutil.which("redis-server") is None:
            raise MissingProgram("redis-server is missing. On Debian: apt-get install redis-server")

    def launch(self, **options):
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return subprocess.Popen(["redis-server", *where, "--save", "", "--requirepass", self.password], **options)

    def answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()


if __name__ == "__main__":
    # python -m tests.support.services COMMAND...: runs it with DATABASE_URL and REDIS_URL set to fresh servers.
    with Postgres() as database, Redis() as layer:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": database.url, "REDIS_URL": layer.url})
    sys.exit(status)
