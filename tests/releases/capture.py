"""`python -m tests.releases.capture VERSION` stores what this release saves, for every later one to open."""

import gzip
import io
import json
import sys
import tempfile
from pathlib import Path

from PIL import Image

from games.rules.registry import GAMES
from tests.support.site import Site

FILL = """
from matches.computer.turns import play_here, rules_of
from matches.services.quick_play import computer_team, ready_kit_team
from matches.services.seating import arrange_match
from matches.clocks import TimeControl
from matches.services.chat import say
from matches.computer.process import think
from teams.services.create import create_team
from teams.services.shop import outfit
from tests.support.matches import act, start_match
blue, red = User.objects.get(username="blue"), User.objects.get(username="red")
for game in {games}:
    play_here(arrange_match(computer_team(game, "easy"), computer_team(game, "normal"), staked=True))
    teams = ready_kit_team(blue, game, "Åsa's Rödluvor"), ready_kit_team(red, game, "東京ゾンビ")
    if game == "arena":
        teams = teams[0], create_team(red, "Surplus", game)
        outfit(teams[1], ["flamethrower", "shotgun", "frost-gun", "flaming-sword", "flak-vest", "medkit"])
    options = dict(preset="tournament", mode="orbs") if game == "arena" else dict()
    bank = TimeControl("bank", days=14, quiet_from=23, quiet_until=8, time_zone="Europe/London")
    match = start_match(*teams, clock=bank, options=options)
    say(red, match.pk, "Good luck")
    while match.seq < 40 or not match.undo:
        act(match, think(rules_of(match), match.state, "normal")[0])
"""


def swiss_season(organiser):
    """A league in its second round, with a bye, a forfeit, a fine, a deduction and a withdrawal."""
    league = organiser.post("leagues/", {"name": "Old Swiss", "game": "arena", "format": "swiss", "purse": 150})["id"]
    route = f"leagues/{league}"
    entries = [organiser.post(f"{route}/kept-teams/", {"name": f"Team {letter}"})["id"] for letter in "ABCDE"]
    organiser.post(f"{route}/start/")
    played, forfeited = organiser.get(f"{route}/fixtures/?unplayed=true")["results"]
    sides = {side: played[side]["entry"] for side in ("blue", "red")}
    organiser.post(f"{route}/results/", sides | {"winner": "red", "red_kills": 3})
    organiser.post(f"{route}/fixtures/{forfeited['id']}/forfeit/", {"absent": "red", "waive": True})
    organiser.post(f"{route}/entries/{entries[0]}/money/", {"amount": -40, "reason": "Late"})
    organiser.post(f"{route}/entries/{entries[1]}/points/", {"points": -1, "reason": "Late again"})
    organiser.post(f"{route}/entries/{entries[3]}/withdraw/")
    return league


def status_sheet(player):
    """A game at a table, with one fight rolled."""
    route = f"status-sheets/{player.post('status-sheets/', {'game': 'arena'})['id']}/"
    fight = {"type": "fight", "piece": "b1", "target": "r1"}
    player.post(f"{route}taps/", {"action": fight, "key": "first-fight", "seq": 0})
    return route


def only(answer, *keys):
    """What was stored, without the shipped words and pictures, which a later release may improve."""
    return {key: answer[key] for key in keys}


def owners_changes(owner):
    """An expansion, an uploaded picture and the site's own name."""
    draft = owner.post("workbench/games/arena/expansions/surplus-store/add/")["id"]
    owner.post(f"workbench/drafts/{draft}/publish/")
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(picture, "PNG")
    owner.request("PUT", "games/arena/art/weapons/rifle/", content=picture.getvalue()).raise_for_status()
    owner.request("PATCH", "site/", {"name": "Old Club", "welcome": "Välkommen"}).raise_for_status()
    art = [only(row, "row", "uploaded") for row in owner.get("games/arena/art/")["results"]]
    return {"games/arena/art/": {"results": art}, "site/": owner.get("site/")}


def players_changes(player):
    """A campaign with a crest and a bout under way, and a league with its own prices."""
    campaign = player.post("campaigns/", {"game": "arena"})
    identity = f"teams/{campaign['team']}/identity/"
    marks = {"crest": {"emblem": "wolf"}, "motto": "Fram!", "counter_names": {"1": "Pip"}}
    player.request("PATCH", identity, marks).raise_for_status()
    player.post(f"campaigns/{campaign['id']}/bouts/")
    tables = f"leagues/{player.post('leagues/', {'name': 'Old Prices', 'game': 'arena'})['id']}/tables/"
    edits = {"weapons": {"rifle": {"price": 70}, "bazooka": {"retired": True}}}
    player.request("PATCH", tables, {"edits": edits}).raise_for_status()
    route = f"campaigns/{campaign['id']}/"
    return {
        route: only(player.get(route), "team", "money", "stars", "match"),
        identity: only(player.get(identity), "crest", "motto", "counter_names"),
        tables: only(player.get(tables), "own"),
    }


def capture(site, folder):
    blue, _ = site.player("blue"), site.player("red")
    owners_answers = owners_changes(site.admin())
    site.shell(FILL.format(games=GAMES))
    league = blue.post("leagues/", {"name": "Old Cup", "game": "arena"})["id"]
    sheet = "blue,red,winner\nAnts,Bees,Ants\nMoths,Ants,Moths\nBees,Moths,draw\n"
    blue.request("POST", f"leagues/{league}/results/import/?create_teams=true", content=sheet).raise_for_status()
    first = min(result["id"] for result in blue.get(f"leagues/{league}/results/")["results"])
    blue.post(f"leagues/{league}/results/{first}/correction/", {"winner": "red", "reason": "Wrong way round"})
    swiss = swiss_season(blue)
    (folder / "season.xlsx").write_bytes(blue.request("GET", f"leagues/{swiss}/export/season.xlsx").content)

    matches = blue.get("matches/")["results"]
    for match in matches:
        record = blue.request("GET", f"matches/{match['id']}/record/").content
        (folder / f"{match['game']}-{match['status']}.record.json").write_bytes(record)
    teams = [seat["team"]["id"] for match in matches for seat in match["seats"].values()]
    routes = [f"leagues/{league}/standings/", "weapons/", *(f"teams/{team}/" for team in teams)]
    routes += [f"leagues/{swiss}/{part}/" for part in ("standings", "fixtures")]
    routes.append(status_sheet(blue))
    answers = {route: blue.get(route) for route in routes} | owners_answers | players_changes(blue)
    (folder / "season.json").write_text(json.dumps(answers[f"leagues/{swiss}/standings/"]) + "\n")
    for match in matches:
        seen = blue.get(f"matches/{match['id']}/")
        answers[f"matches/{match['id']}/"] = only(seen, "game", "status", "seq", "position", "result")
    (folder / "answers.json").write_text(json.dumps(answers, ensure_ascii=False) + "\n")

    # The fixture is public, so it keeps no key or token.
    site.shell("Token.objects.all().delete(); PushKey.objects.all().delete()")
    (site.data / "secret_key").unlink()
    site.environment["PAPERWORLDS_SECRET_KEY"] = "unused"
    assert site.run("backup", "site.sqlite3").returncode == 0
    (folder / "site.sqlite3.gz").write_bytes(gzip.compress((site.data / "site.sqlite3").read_bytes()))


if __name__ == "__main__":
    target = Path(__file__).parent / sys.argv[1]
    target.mkdir()
    with tempfile.TemporaryDirectory() as data, Site(data, as_shipped=True, DATABASE_URL="") as running:
        capture(running, target)
