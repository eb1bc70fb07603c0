import os
import re
import subprocess
import sys

from games.rules.record import Replay, read_record
from tests.support.site import ROOT

PAGE = (ROOT / "docs/api.md").read_text()


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_client_in_the_docs_finishes_a_match(site):
    command, direct = [sys.executable, "-c", example("python"), site.url], os.environ | {"no_proxy": "*"}
    done = subprocess.run(command, env=direct, capture_output=True, text=True)
    assert re.search("wins|draw", done.stdout), done.stderr


def test_the_record_in_the_docs_replays():
    assert Replay(read_record(example("json").encode())).final_state().outcome.winner == "blue"
