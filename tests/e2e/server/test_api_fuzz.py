"""schemathesis sends every documented operation what it can think of. None may end in a server error."""

import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.support.site import Site


@pytest.mark.no_database
@pytest.mark.django_db
def test_the_schema_is_valid_and_describes_every_route(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/matches/{id}/actions/" in (tmp_path / "schema.yml").read_text()


@pytest.mark.timeout(1500)
def test_no_request_breaks_the_api(tmp_path):
    with Site(tmp_path) as site:
        admin = site.admin()
        match = admin.start_match(site.player())
        league = admin.post("leagues/", {"name": "Fuzzed Cup", "game": "arena"})["id"]
        for name in ("Ants", "Bees"):
            admin.post(f"leagues/{league}/kept-teams/", {"name": name})
        # Real ids, so that requests get past "not found" to the code behind it.
        (tmp_path / "schemathesis.toml").write_text(
            f"""
            [parameters]
            "path.game" = "arena"
            "path.table" = "weapons"
            "path.entry" = 1
            [[operations]]
            include-path-regex = "^/api/v1/matches/"
            parameters = {{ "path.id" = "{match}" }}
            [[operations]]
            include-path-regex = "^/api/v1/(teams|leagues)/"
            parameters = {{ "path.id" = 1 }}
            """
        )
        done = subprocess.run(
            [
                *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
                *("run", f"{site.url}/api/v1/schema/", "--header", f"Authorization: Token {admin.token}"),
                *("--checks", "not_a_server_error", "--phases", "fuzzing", "--mode", "all", "--max-examples", "12"),
                *("--generation-deterministic", "--request-timeout", "60", "--suppress-health-check", "all"),
                # These would shut the fuzzer out, or keep the processor busy with a balance trial.
                *("--exclude-path-regex", "account/delete/$|workbench/runs/$"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-5000:] + site.log[-5000:]
        assert "Traceback" not in site.log
