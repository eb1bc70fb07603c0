"""A match of The Arena on a map so small that every gun has a target from the start, whatever the dice."""

ROWS = [
    ".......",
    ".b...r.",
    ".......",
    ".......",
    "B.....R",
]


class Skirmish:
    """Its methods move through the API, to set a scene or to stand in for the player who has no browser."""

    def __init__(self, site, *, shared=False, round_limit=30, carriers=("b1", "b1"), rules=None, **terms):
        """`carriers` hold Blue's Bazooka and Pistol."""
        self.blue = site.player()
        self.red = self.blue if shared else site.player()
        board = self.blue.post("games/arena/boards/", {"name": "Yard", "layout": {"rows": ROWS}})
        teams = (
            self.blue.team("Tin Hats", roster="marines", buy=["bazooka", "pistol"]),
            self.red.team("Shamblers", roster="zombies", buy=["pistol"]),
        )
        options = {"map": board["slug"], "round_limit": round_limit, **(rules or {})}
        self.id = self.blue.post(
            "matches/", {"team": teams[0]["id"], "options": options, "staked": not shared, **terms}
        )["id"]
        self.red.post(f"matches/{self.id}/join/", {"team": teams[1]["id"]})
        loadout = {}
        for carrier, gun in zip(carriers, teams[0]["equipment"], strict=True):
            loadout.setdefault(carrier, []).append(gun["id"])
        self.blue.post(f"matches/{self.id}/ready/", {"loadout": loadout, "seed": "heads"})
        if not shared:
            self.red.post(f"matches/{self.id}/ready/", {"seed": "tails"})

    def state(self):
        """As whoever is to act sees it."""
        state = self.blue.get(f"matches/{self.id}/")
        return self.red.get(f"matches/{self.id}/") if state["turn"] == "red" else state

    def act(self, kind, **wanted):
        """Play the first legal action of this type with these values."""
        state = self.state()
        action = next(a for a in state["legal_actions"] if a["type"] == kind and wanted.items() <= a.items())
        player = getattr(self, state["turn"])
        return player.post(f"matches/{self.id}/actions/", {"seq": state["seq"], "action": action})

    def skip_to(self, side, phase):
        while ((position := self.state()["position"])["turn"], position["phase"]) != (side, phase):
            self.act("end")
        return self

    def finished(self):
        """Six steps: four phases ended, one shot, and Red's resignation."""
        self.skip_to("blue", "shoot").act("shoot", gun="bazooka")
        self.red.post(f"matches/{self.id}/resign/")
        return self
