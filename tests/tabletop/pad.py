"""A sheet's rules with no database, and a phone that taps on a saved sheet."""

from itertools import count

from games.rules.dice import ScriptedDice
from games.rules.registry import rulebook
from games.rules.rulebook import Lineup
from tabletop.queries.rules import sheet_class

KEYS = count()


class Pad:
    def __init__(self, game, blue=(), red=(), **options):
        book = rulebook(game)
        lineups = {"blue": Lineup(loadout=blue), "red": Lineup(loadout=red)}
        self.setup = book.compose(options, book.boards[0].layout, book.printed_tables(), lineups)
        self.rules = sheet_class(game)(book.open(self.setup))
        self.state = self.rules.start()

    def mark(self, kind, *faces, **fields):
        """What the sheet says. Exactly the given faces must be rolled."""
        dice = ScriptedDice(faces)
        step = self.rules.apply(self.state, {"type": kind, **fields}, dice)
        assert not dice.unused
        self.state = self.rules.load(self.rules.dump(step.state))
        return [event["text"] for event in step.events]

    @property
    def view(self):
        return self.rules.view(self.state)

    def piece(self, name):
        return self.view["pieces"][name]


class Phone:
    """It sees only the answers to its own requests, so it falls behind another phone until it calls `look`."""

    def __init__(self, client, sheet):
        self.client, self.sheet, self.name = client, sheet, f"phone-{next(KEYS)}"
        self.route = f"/api/v1/status-sheets/{sheet['id']}/"

    @classmethod
    def opening(cls, client, **body):
        answer = client.post("/api/v1/status-sheets/", body)
        assert answer.status_code == 201, answer.json()
        return cls(client, answer.json())

    def look(self):
        self.sheet = self.client.get(self.route).json()
        return self.sheet

    def send(self, kind, /, *, tap_key=None, **fields):
        body = {"key": tap_key or f"tap-{next(KEYS)}", "phone": self.name, "seq": self.sheet["seq"]}
        return self.client.post(f"{self.route}taps/", body | {"action": {"type": kind, **fields}})

    def tap(self, kind, /, **fields):
        """The line that it added."""
        answer = self.send(kind, **fields)
        assert answer.status_code == 200, answer.json()
        self.sheet = answer.json()
        return self.sheet["log"][-1]

    def refusal(self, kind, /, **fields):
        answer = self.send(kind, **fields)
        assert 400 <= answer.status_code < 500, answer.json()
        return answer.json()["code"]

    def report(self):
        return self.client.post(f"{self.route}report/", {"seq": self.sheet["seq"]})

    def hp(self, piece):
        return self.look()["position"]["pieces"][piece]["hp"]

    def gear(self, side):
        return [piece["gear"] for piece in self.look()["scenery"]["pieces"].values() if piece["side"] == side]
