import re
import resource
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from django.core.management import call_command

from paperworlds.management.commands import serve
from tests.support.databases import MANAGE
from tests.support.site import Player, Site, wait_until


def get(site, path, **more):
    return httpx.get(site.url + path, trust_env=False, **more)


def test_pages_come_with_their_static_files_and_a_strict_policy(site):
    page = get(site, "/", headers={"Host": "games-room.local:8000"})
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert get(site, re.search(r'/static/[^"]+\.css', page.text)[0]).status_code == 200


def test_a_missing_page_shows_no_debugging(site):
    page = get(site, "/nowhere/")
    assert (page.status_code, "URLconf" in page.text) == (404, False)


def test_a_new_site_prints_a_link_for_its_first_admin_and_keeps_its_key(own_site):
    link = re.search(r"http://127.0.0.1:\d+(/accounts/first-admin/\S+)", own_site.log)[1]
    assert get(own_site, link).status_code == 200
    key = (own_site.data / "secret_key").read_text()
    own_site.admin()
    own_site.kill()
    own_site.start()
    assert (own_site.log.count("first-admin"), (own_site.data / "secret_key").read_text()) == (1, key)


@pytest.mark.parametrize("streamed", [False, True])
def test_an_oversized_body_is_refused_as_it_arrives(site, streamed):
    chunks = [b" " * 2**20] * 5
    response = Player(site).request("POST", "records/frames/", content=iter(chunks) if streamed else b"".join(chunks))
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


@pytest.mark.no_database
def test_several_workers_without_redis_are_refused(tmp_path):
    done = Site(tmp_path, DATABASE_URL="", REDIS_URL="").run("serve", "--workers", "2")
    assert (done.returncode, "Set REDIS_URL" in done.stderr) == (1, True)


@pytest.mark.no_database
def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = Site(tmp_path, DATABASE_URL="").run("serve", "--port", port)
    assert (done.returncode, f"Cannot listen on 127.0.0.1 port {port}" in done.stderr) == (1, True)


@pytest.mark.no_database
def test_the_deployment_check_is_clean_with_a_public_address(tmp_path):
    done = Site(tmp_path, as_shipped=True, DATABASE_URL="", PAPERWORLDS_URL="https://games.example").run(
        "check", "--deploy"
    )
    assert "no issues (1 silenced)" in done.stdout, done.stderr


@pytest.mark.no_database
def test_behind_a_proxy_only_the_public_name_is_served_and_only_over_https(tmp_path):
    with Site(tmp_path, DATABASE_URL="", PAPERWORLDS_URL="https://games.example") as site:
        proxied = {"Host": "games.example", "X-Forwarded-Proto": "https"}
        assert get(site, "/", headers=proxied).status_code == 200
        assert get(site, "/", headers={"Host": "games.example"}).headers["Location"] == "https://games.example/"
        assert get(site, "/", headers=proxied | {"Host": "elsewhere.example"}).status_code == 400


@pytest.mark.no_database
@pytest.mark.django_db
def test_every_change_to_a_model_has_its_migration(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


def test_where_a_port_can_be_made_exclusive_it_is_and_is_not_shared(monkeypatch):
    # Linux has no such option, so a harmless one stands in for it.
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_KEEPALIVE, raising=False)
    with serve._listen("127.0.0.1", 0) as listener:
        assert listener.getsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE)
        assert not listener.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def test_two_first_starts_at_once_both_serve(tmp_path):
    first = Site(tmp_path, as_shipped=True)
    second = Site(tmp_path, as_shipped=True, DATABASE_URL=first.environment.get("DATABASE_URL", ""))
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        list(pool.map(stack.enter_context, (first, second)))
        assert first.player("ada").at(second).get("teams/")["count"] == 0
        assert "Traceback" not in first.log + second.log


@pytest.mark.no_database
def test_a_server_takes_all_the_open_files_it_may_and_says_when_they_run_out(tmp_path):
    limited = ["sh", "-c", 'ulimit -Sn 64 && ulimit -Hn 200 && exec "$@"', "sh", sys.executable, MANAGE]
    with Site(tmp_path, command=limited, DATABASE_URL="", REDIS_URL="") as site:
        assert resource.prlimit(site.process.pid, resource.RLIMIT_NOFILE) == (200, 200)
        blue = site.player()
        match = blue.start_match(site.player())
        with blue.socket(match) as playing, ExitStack() as crowd:
            playing.receive("state")
            while (spare := 200 - len(list(Path(f"/proc/{site.process.pid}/fd").iterdir()))) > 5:
                for _ in range(max(1, spare - 20)):
                    crowd.enter_context(socket.create_connection(("127.0.0.1", site.port)))
                # Its answer shows that the server has accepted them all.
                site.is_healthy()
            assert get(site, "/healthz").json()["code"] == "too_many_open_files"
            assert "limit on open files" in blue.request("GET", "teams/").json()["detail"]
            assert get(site, "/").text.startswith("The server has reached its limit on open files")
            playing.send("action", seq=0, action={"type": "end"})
            assert playing.receive("state", "error")["seq"] == 1
        wait_until(site.is_healthy, "there are files again")


@pytest.mark.no_database
def test_a_disk_that_takes_no_more_fails_the_health_check_and_stops_the_clocks(tmp_path):
    with Site(tmp_path, DATABASE_URL="", REDIS_URL="") as site:
        blue = site.player()
        match = blue.start_match(site.player(), clock={"kind": "live", "minutes": 5})
        before = blue.get(f"matches/{match}/")["clock"]["blue"]
        move = {"seq": 0, "action": {"type": "end"}}
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert blue.request("POST", f"matches/{match}/actions/", move).status_code == 503
        assert get(site, "/healthz").json()["code"] == "cannot_save"
        wait_until(lambda: blue.get(f"matches/{match}/")["clock"]["blue"] < before - 5000, "five seconds have gone")
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
        assert blue.post(f"matches/{match}/actions/", move)["clock"]["blue"] > before - 2500
        wait_until(site.is_healthy, "the server is healthy again")
