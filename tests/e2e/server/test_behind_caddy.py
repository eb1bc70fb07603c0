"""The shipped Caddyfile, in the real Caddy, in front of a real server that has an https address."""

import json
import os
import re
import shutil
import signal
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
import trustme
from websockets.sync.client import connect

from tests.support.services import Service, free_port
from tests.support.site import PATIENCE, ROOT, Site, Socket

pytestmark = pytest.mark.no_database

EXAMPLE = (ROOT / "deploy/Caddyfile").read_text()
UNIT = (ROOT / "deploy/paperworlds.service").read_text()
# It listens on loopback alone, and asks nobody for a certificate.
KEPT_TO_ITSELF = """{
    admin off
    auto_https off
    ocsp_stapling off
    servers {
        protocols h1 h2
    }
}
"""


class Caddy(Service):
    crash_signal = signal.SIGKILL

    def __init__(self, port, site):
        super().__init__()
        self.port, self.site, self.url = port, site, f"https://127.0.0.1:{port}"
        self.tls = ssl.create_default_context()

    def prepare(self):
        authority = trustme.CA()
        authority.configure_trust(self.tls)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.folder / "site.pem")
        upstream = "{}:{}".format(*re.search(r"serve --host (\S+) --port (\d+)", UNIT).groups())
        changes = {
            "games.example {": f"{self.url} {{\nbind 127.0.0.1\ntls site.pem site.pem",
            upstream: f"127.0.0.1:{self.site.port}",
        }
        example = EXAMPLE
        for shipped, here in changes.items():
            assert example.count(shipped) == 1
            example = example.replace(shipped, here)
        (self.folder / "Caddyfile").write_text(KEPT_TO_ITSELF + example)
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder)}
        adapt = subprocess.run(["caddy", "adapt"], cwd=self.folder, env=self.environment, capture_output=True)
        assert adapt.returncode == 0, adapt.stderr
        config = json.loads(adapt.stdout)
        [server] = config["apps"]["http"]["servers"].values()
        assert server["listen"] == [f"127.0.0.1:{self.port}"]
        assert config["admin"]["disabled"] and server["automatic_https"]["disable"]

    def launch(self, **options):
        return subprocess.Popen(["caddy", "run"], env=self.environment, **options)

    def client(self):
        return httpx.Client(base_url=self.url, verify=self.tls, trust_env=False, timeout=PATIENCE)

    def answers(self):
        assert self.process.poll() is None
        with suppress(httpx.TransportError), self.client() as client:
            return client.get("/healthz").status_code == 200
        return False


@pytest.fixture
def caddy(tmp_path):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is missing. On Debian: apt-get install caddy")
    port = free_port()
    with Site(tmp_path, PAPERWORLDS_URL=f"https://127.0.0.1:{port}") as site, Caddy(port, site) as proxy:
        yield proxy


def test_a_guest_opens_a_page_posts_a_form_and_moves_over_a_socket(caddy):
    # Without the proxy's word that this was HTTPS, the site would only redirect.
    assert httpx.get(f"{caddy.site.url}/lessons/", trust_env=False).status_code == 301
    with caddy.client() as browser:
        page = browser.get("/lessons/")
        assert (page.status_code, "max-age" in page.headers["strict-transport-security"]) == (200, True)
        assert browser.get(re.search(r'href="(/static/[^"]*\.css)"', page.text)[1]).status_code == 200

        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        started = browser.post("/lessons/paperfield/town/", data=form, headers={"Origin": caddy.url})
        assert started.status_code == 302
        match = started.headers["location"].split("/")[-2]

        address = f"wss://127.0.0.1:{caddy.port}/ws/matches/{match}/"
        headers = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
        options = {"ssl": caddy.tls, "origin": caddy.url, "proxy": None, "open_timeout": PATIENCE}
        with connect(address, additional_headers=headers, **options) as connection:
            socket = Socket(connection)
            move = next(action for action in socket.receive("state")["legal_actions"] if action["type"] == "move")
            socket.send("action", seq=0, action=move)
            socket.receive("state", seq=1)
        assert browser.get(f"/api/v1/matches/{match}/").json()["seq"] == 1
