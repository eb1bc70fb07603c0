"""Each way of installing gives a command that serves a playable match from outside the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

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
