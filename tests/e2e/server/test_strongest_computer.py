import pytest

from games.rules.registry import GAMES, rulebook
from tests.support.site import wait_until


@pytest.mark.parametrize("game", GAMES)
def test_the_strongest_computer_takes_its_first_turn_on_a_real_server(site, game):
    player, level = site.player(), rulebook(game).levels[-1]
    team = player.post("teams/", {"name": "Tin Hats", "game": game})
    match = player.post("matches/", {"team": team["id"], "side": "red", "computer": level})
    route = f"matches/{match['id']}/"
    state = player.post(f"{route}ready/")
    # In some games the dice say who starts.
    while state["legal_actions"]:
        ending = next((action for action in state["legal_actions"] if action["type"] == "end"), None)
        state = player.post(f"{route}actions/", {"seq": state["seq"], "action": ending or state["legal_actions"][0]})
    wait_until(lambda: player.get(route)["turn"] == "red", "the computer has played", 180)
    assert player.get(route)["seats"]["blue"]["computer"] == level
    assert "blue" in [step["side"] for step in player.get(f"{route}log/")["results"]]
