"""Each way of installing gives a command that serves a playable match from outside the checkout."""

import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

from games.rules.registry import GAMES
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.no_database


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed to a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=Tests", "-c", "user.email=tests@example.com", "commit", "-m", "Tree"],
    ):
        run("git", *command, cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_match(tmp_path, repository, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=repository)
    target = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{repository.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    run(sys.executable, "-m", "pip", "--python", "venv/bin/python", "install", "--no-deps", target, cwd=tmp_path)
    # It borrows our copies of its dependencies. A path added this way brings no editable install with it.
    packages = next(tmp_path.glob("venv/lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = run("venv/bin/python", "-c", "import matches; print(matches.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(packages)

    with Site(tmp_path / "data", command=[tmp_path / "venv/bin/paperworlds"], as_shipped=True, DATABASE_URL="") as site:
        blue, red = site.player(), site.player()
        match = blue.start_match(red)
        assert blue.post(f"matches/{match}/actions/", {"seq": 0, "action": {"type": "end"}})["turn"] == "red"
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
            pages = [browser.get(path) for path in ("/", f"/matches/{match}/", *(f"/games/{g}/rules/" for g in GAMES))]
            assets = {path for page in pages for path in re.findall(r'"(/static/[^"#]+\.\w+)', page.text)}
            assert assets
            assert [answer.url for answer in [*pages, *map(browser.get, assets)] if answer.status_code != 200] == []


@pytest.mark.parametrize(
    ("machine", "is_32_bit", "bundled"),
    [
        *((machine, False, True) for machine in ("x86_64", "AMD64", "aarch64", "arm64")),
        *((machine, False, False) for machine in ("ARM64", "armv6l", "armv7l")),
        ("aarch64", True, False),
    ],
)
def test_the_bundled_libpq_is_asked_for_only_where_it_is_built(machine, is_32_bit, bundled):
    listed = map(Requirement, runpy.run_path(ROOT / "run")["read_requirements"]("requirements-dev.txt", is_32_bit))
    wanted = [each for each in listed if not each.marker or each.marker.evaluate({"platform_machine": machine})]
    assert {"psycopg", "psycopg-pool", "uvicorn", "websockets"} <= {each.name for each in wanted}
    assert any("binary" in each.extras for each in wanted) == bundled


def test_only_postgresql_needs_libpq(tmp_path):
    # Asked for a build that is not installed, psycopg fails just as it does with no libpq.
    with Site(tmp_path, DATABASE_URL="", PSYCOPG_IMPL="c") as site:
        assert site.player().team()["name"] == "Tin Hats"
    done = Site(tmp_path, DATABASE_URL="postgres://127.0.0.1:1/none", PSYCOPG_IMPL="c").run("serve")
    assert (done.returncode, "install libpq5" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
