"""`paperworlds serve` in a process of its own, and players who reach it over the network."""

import json
import os
import re
import secrets
import signal
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support import databases

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "paper and ink"
PATIENCE = 60
# Making one of these for each request would cost more than the request.
_TLS = ssl.create_default_context()


def wait_until(condition, what, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.05)
    return found


class Site:
    """Under `DATABASE_URL` it makes a database beside that one, unless given a `DATABASE_URL` of its own.

    It starts with a migrated database and quick settings, or with `as_shipped` from nothing, as a user's would.
    """

    def __init__(self, data, *arguments, command=(sys.executable, databases.MANAGE), as_shipped=False, **environment):
        self.data = Path(data)
        self.data.mkdir(parents=True, exist_ok=True)
        self.command, self.arguments = [str(part) for part in command], arguments
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "paperworlds.settings" if as_shipped else "tests.e2e.server_settings",
            "PAPERWORLDS_DATA": str(self.data),
            "PAPERWORLDS_RATE_LIMITS": "off",
        }
        self._database = None
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in environment:
            self._database = self.environment["DATABASE_URL"] = databases.create_postgresql(migrated=not as_shipped)
        elif not (as_shipped or environment.get("DATABASE_URL") or (self.data / databases.SQLITE_FILE).exists()):
            databases.copy_sqlite(self.data)
        self.environment |= environment
        self.port, self.process = 0, None
        self._log = self.data / f"server-{secrets.token_hex(3)}.log"

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.kill()
        if self._database:
            databases.drop_postgresql(self._database)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        """On the same port as last time, if there was a last time."""
        with self._log.open("a") as log:
            serve = [*self.command, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(
                serve, env=self.environment, cwd=self.data, stdout=log, stderr=log, start_new_session=True
            )
        wait_until(self._answers, "the server answers", 180)
        return self

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def run(self, *arguments):
        """Another `paperworlds` command on the same data."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, cwd=self.data, capture_output=True, text=True)

    def shell(self, code):
        """Run Python with the site's models imported, and return what it prints."""
        done = self.run("shell", "--verbosity", "0", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def player(self, username=None):
        username = username or f"player{secrets.token_hex(3)}"
        credentials = {"username": username, "password": PASSWORD}
        return Player(self, username, Player(self).post("auth/register/", credentials)["token"])

    def admin(self):
        player = self.player()
        self.shell(f"User.objects.filter(username={player.username!r}).update(is_staff=True, is_superuser=True)")
        return player

    def is_healthy(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=_TLS).status_code == 200
        return False

    def _answers(self):
        assert self.process.poll() is None, self.log
        if address := re.search(r"is at http://127.0.0.1:(\d+)", self.log):
            self.port = int(address[1])
            return self.is_healthy()
        return False


class Player:
    """An API client. `get` and `post` insist on success and return the JSON; `request` returns the response."""

    def __init__(self, site, username=None, token=None):
        self.site, self.username, self.token = site, username, token
        self.headers = {"Authorization": f"Token {token}"} if token else {}

    def at(self, site):
        return Player(site, self.username, self.token)

    def request(self, method, route, body=None, headers=None, **more):
        with httpx.Client(trust_env=False, timeout=PATIENCE, verify=_TLS) as client:
            url = f"{self.site.url}/api/v1/{route}"
            return client.request(method, url, json=body, headers=self.headers | (headers or {}), **more)

    def get(self, route):
        return _accepted(self.request("GET", route))

    def post(self, route, body=None):
        return _accepted(self.request("POST", route, body))

    def session(self):
        """Sign in as a page does, and return the session's key."""
        with httpx.Client(base_url=self.site.url, trust_env=False, timeout=PATIENCE) as client:
            token = client.get("/accounts/login/").cookies["csrftoken"]
            form = {"login": self.username, "password": PASSWORD, "csrfmiddlewaretoken": token}
            return client.post("/accounts/login/", data=form).cookies["sessionid"]

    def team(self, name="Tin Hats", game="arena", buy=(), **more):
        team = self.post("teams/", {"name": name, "game": game, **more})
        for weapon in buy:
            team = self.post(f"teams/{team['id']}/purchases/", {"weapon": weapon})
        return team

    def start_match(self, red, game="arena", teams=None, **terms):
        """A live match with this player as Blue. Returns its id."""
        ours, theirs = teams or (self.team("Tin Hats", game), red.team("Shamblers", game))
        match = self.post("matches/", {"team": ours["id"], **terms})["id"]
        red.post(f"matches/{match}/join/", {"team": theirs["id"]})
        for player in (self, red):
            player.post(f"matches/{match}/ready/")
        return match

    def socket(self, match, **options):
        options = {"additional_headers": self.headers, "open_timeout": PATIENCE} | options
        url = f"ws://127.0.0.1:{self.site.port}/ws/matches/{match}/?presence=1"
        return Socket(connect(url, proxy=None, max_queue=None, **options).__enter__())


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.state = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self, *kinds, patience=PATIENCE, **wanted):
        """The next message of one of these types with these values. Every state on the way is merged into `state`."""
        while True:
            message = json.loads(self.connection.recv(patience))
            if message["type"] == "state":
                self.state |= message
            if message["type"] in kinds and wanted.items() <= message.items():
                return message


def _accepted(response):
    assert response.is_success, f"{response.status_code} {response.text[:500]}"
    return response.json() if response.content else None
