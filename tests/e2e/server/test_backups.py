import httpx
import pytest

from tests.support.crowd import Crowd
from tests.support.pictures import picture_file
from tests.support.services import MissingProgram, Postgres
from tests.support.site import Site


def restored(data, backup, **environment):
    site = Site(data, as_shipped=True, **environment)
    done = site.run("restore", backup)
    assert done.returncode == 0, done.stderr
    return site


def test_a_backup_made_under_play_restores_whole(own_site, tmp_path):
    blue, red, backup = own_site.player(), own_site.player(), tmp_path / "copy.sqlite3"
    session = blue.session()
    red.post(f"matches/{blue.start_match(red)}/resign/")
    with Crowd(blue, red, matches=2) as crowd:
        crowd.wait_for_moves()
        before_backup = {match: dict(seen) for match, seen in crowd.acknowledged.items()}
        assert own_site.run("backup", backup).returncode == 0
        crowd.wait_for_moves()
    assert "already exists" in own_site.run("backup", backup).stderr
    assert "being served" in own_site.run("restore", backup, "--replace").stderr

    crowd.acknowledged = before_backup
    with restored(tmp_path / "new", backup) as site:
        assert crowd.lost_moves(blue.at(site)) == []
        teams = httpx.get(f"{site.url}/api/v1/teams/", cookies={"sessionid": session}, trust_env=False).json()
        assert teams["results"][0]["money"] == 700
        for match in crowd.matches:
            assert red.at(site).post(f"matches/{match}/resign/")["winner"] == "blue"
        assert site.run("check_books").returncode == 0


@pytest.mark.no_database
def test_a_site_moves_from_sqlite_to_postgresql(tmp_path):
    try:
        postgres = Postgres()
    except MissingProgram as missing:
        pytest.skip(str(missing))
    with Site(tmp_path / "old", DATABASE_URL="") as old:
        blue, red = old.player(), old.player()
        team = blue.team("Åsa's Rödluvor", buy=["rifle"])
        match = blue.start_match(red, teams=(team, red.team("東京ゾンビ")))
        routes = [f"matches/{match}/", f"teams/{team['id']}/", f"teams/{team['id']}/ledger/", "weapons/"]
        admin, art = old.admin(), "games/arena/art/weapons/rifle/"
        [picture] = admin.request("PUT", art, content=picture_file()).json()["pictures"]
        png = httpx.get(old.url + picture, trust_env=False).content
        own_tables = f"leagues/{blue.post('leagues/', {'name': 'Club', 'game': 'arena'})['id']}/tables/"
        blue.request("PATCH", own_tables, {"edits": {"weapons": {"rifle": {"price": 70}}}}).raise_for_status()
        routes += ["games/arena/art/", own_tables, f"{own_tables}history/"]
        before = [blue.get(route) for route in routes]
    assert old.run("backup", tmp_path / "move.sqlite3").returncode == 0
    with postgres, restored(tmp_path / "new", tmp_path / "move.sqlite3", DATABASE_URL=postgres.url) as new:
        assert [blue.at(new).get(route) for route in routes] == before
        assert httpx.get(new.url + picture, trust_env=False).content == png
        assert png.startswith(b"\x89PNG")
        assert red.at(new).post(f"matches/{match}/resign/")["result"]["money"]["blue"]["balance"] == 610
        assert new.player().team()["id"] > team["id"]


@pytest.mark.no_database
def test_a_file_that_is_no_backup_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    done = Site(tmp_path, DATABASE_URL="").run("restore", "notes.txt")
    assert (done.returncode, "not a whole Paperworlds backup" in done.stderr) == (1, True)
