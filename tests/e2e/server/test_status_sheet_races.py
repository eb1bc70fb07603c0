"""Phones that write on one status sheet at the same instant."""

from concurrent.futures import ThreadPoolExecutor


def test_taps_at_one_instant_each_count_once(site):
    player = site.player()
    route = f"status-sheets/{player.post('status-sheets/', {'game': 'arena'})['id']}/"
    blows = [{"type": "hurt", "target": "r5", "damage": damage} for damage in (1, 2, 3, 4)]
    # Every tap is sent twice, and two phones both end the round.
    taps = [
        {"key": f"k{n}", "phone": f"p{n}", "seq": 0, "action": action}
        for n, action in enumerate([*blows, *[{"type": "end"}] * 2])
    ]
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda tap: player.request("POST", f"{route}taps/", tap), taps * 2))
    sheet = player.get(route)
    assert (sheet["seq"], sheet["round"], sheet["position"]["pieces"]["r5"]["hp"]) == (5, 2, 25)
