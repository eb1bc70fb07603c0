"""An erratic organiser, who does each thing both to a league, through the API, and to the model of its season."""

from collections import Counter
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from leagues.models import League
from leagues.queries.acts import acts_of
from leagues.queries.moments import moment_of
from leagues.queries.standings import Standings
from leagues.services.entries import add_teams
from teams.models import Team
from tests.leagues.whole_seasons.model import Model, RefusedError

TIEBREAKS = ["head_to_head", "sonneborn_berger", "buchholz", "wins", "kill_difference", "kills"]
SIZES = {"round_robin": (4, 5), "double_round_robin": (4, 4), "knockout": (6, 8)}
FEWEST_TEAMS = 3


class Act(NamedTuple):
    kind: str
    id: int
    before: Model
    after: Model
    place: int | None


class Organiser:
    def __init__(self, organiser, random, format, playoffs):
        self.client, self.random = APIClient(), random
        self.client.force_authenticate(organiser)
        self.done, self.diary = Counter(), []
        # The acts that can still be taken back one by one, latest last.
        self.acts = []
        self.names = iter(f"Team {number}" for number in range(1, 100))
        size = random.randint(*SIZES.get(format, (5, 7)))
        rules = {
            "format": format,
            "playoff_teams": random.randint(2, 4) if playoffs else 0,
            "points": random.choice([[3, 1, 0], [1, 0.5, 0], [2, 1, 0.25]]),
            "tiebreaks": random.sample(TIEBREAKS, random.randint(1, 4)),
            "purse": random.choice([0, 150]),
        } | ({"swiss_rounds": random.randint(3, 4)} if format == "swiss" else {})
        self.diary.append(f"{size} teams, {rules}")
        self.league = self.found_league(rules)
        names = [next(self.names) for _ in range(size)]
        add_teams(organiser, self.league.season, names)
        if format != "open":
            self.post("start/")
        self.model = Model(names, rules, self.published)
        self.check()

    # Talking to the site.

    def found_league(self, rules):
        league = self.client.post("/api/v1/leagues/", {"name": "Club", "game": "arena"} | rules, format="json")
        return League.objects.get(pk=league.json()["id"])

    def post(self, route, body=None):
        return self.client.post(f"/api/v1/leagues/{self.league.pk}/{route}", body or {}, format="json")

    # Reading is done without the API, which would treble the cost of a step.

    def published(self, number):
        fixtures = self.league.season.fixtures.filter(round__number=number).exclude(result__void=True)
        rows = fixtures.values_list("blue__team__name", "red__team__name", "called_off")
        return [([name for name in names if name], off) for *names, off in rows]

    def entry(self, place):
        return self.entries[self.model.names[place]].pk

    def check(self):
        season = self.league.season
        standings = Standings(season)
        self.entries = {entry.name: entry for entry in standings.entries.values()}
        self.teams = {team.name: team for team in Team.objects.filter(pk__in=standings.places)}
        self.check_fixtures(season)
        self.check_table(standings)
        self.check_money_and_title()

    def check_fixtures(self, season):
        model, columns = self.model, ("pk", "round__number", "blue__team__name", "red__team__name")
        self.fixtures = list(season.fixtures.unplayed().order_by("round__number", "slot").values_list(*columns))
        to_play = [(round, sorted(model.names[place] for place in pair)) for round, pair in model.to_play()]
        assert sorted((round, sorted(names)) for _, round, *names in self.fixtures) == sorted(to_play)
        assert season.stage == model.stage

    def check_table(self, standings):
        table = self.model.table()
        ranks = table.ranks()
        shown = [(standings.entries[line.entry].name, line.rank) for line in standings.lines]
        assert shown == [(self.model.names[place], rank) for place, rank in ranks.items()]
        for line, place in zip(standings.lines, ranks, strict=True):
            figures = {name: figure for name, figure in line.tiebreaks.items() if name != "head_to_head"}
            figures |= {"points": line.points, "wins": line.wins, "kills": line.kills}
            assert figures == {name: getattr(table, name)(place) for name in figures}
            record = table.count(place, "draw"), table.count(place, "loss"), table.byes.count(place)
            assert (line.draws, line.losses, line.byes) == record
            self.done["tie-break"] += line.decided_by in TIEBREAKS

    def check_money_and_title(self):
        model = self.model
        money, champions = model.money(), model.champions()
        shown = {name: (entry.status, entry.money, entry.champion) for name, entry in self.entries.items()}
        assert shown == {
            name: (model.status[place], money[name], place in champions) for place, name in enumerate(model.names)
        }
        assert {name: team.money for name, team in self.teams.items()} == money
        self.done["champion"] += bool(champions)

    def act(self, kind, route, body, modelled, place=None):
        """Do it to both. The site must refuse just what the model does, and with the same code."""
        self.diary.append(f"{kind}: {route} {body}" + ("" if place is None else f" {self.model.names[place]}"))
        before, preview = self.model.copy(), None
        if self.random.random() < (0.03 if self.done["preview"] else 0.15):
            preview = self.post(route, body | {"preview": True}).json()
            body = body | ({"expect": preview["digest"]} if "digest" in preview else {})
        answer = self.post(route, body)
        code = answer.json()["code"] if answer.status_code >= 400 else None
        self.diary[-1] += f" -> {answer.json() if code else answer.status_code}"
        try:
            modelled()
        except RefusedError as refusal:
            kind, expected = "refusal", refusal.args[0]
        else:
            expected = None
        assert code == expected
        if preview:
            self.check_preview(preview, code, before.money())
        self.check()
        self.done[kind] += 1
        if not code and not kind.startswith(("take-back", "reinstatement")):
            newest = acts_of(self.league).values_list("pk", flat=True).first()
            self.acts.append(Act(kind, newest, before, self.model.copy(), place))
        return not code

    def check_preview(self, preview, code, before):
        assert preview.get("code") == code
        if not code:
            after = self.model.money()
            moved = {name: after[name] for name in after.keys() & before.keys() if after[name] != before[name]}
            assert {change["name"]: change["after"] for change in preview["money"]} == moved
            self.done["preview"] += 1

    # The steps. Each does nothing if the season gives it nothing to work on.

    def result(self):
        if self.fixtures:
            _, _, *pair = self.some_fixture()
            self.enter(*self.random.sample(pair, 2))
        else:
            self.enter(*self.random.sample(self.model.active, 2))

    def stray_result(self):
        self.enter(*self.random.sample(range(len(self.model.names)), 2))

    def enter(self, blue, red):
        winner = self.random.choice(["blue", "blue", "red", "red", "draw"])
        kills = self.random.randint(0, 2), self.random.randint(0, 2)
        body = {"blue": self.entry(blue), "red": self.entry(red), "winner": winner}
        body |= {"blue_kills": kills[0], "red_kills": kills[1]}
        self.act("result", "results/", body, lambda: self.model.result(blue, red, winner, kills))

    def forfeit(self):
        if self.fixtures:
            id, round, blue, red = self.some_fixture()
            body = {"absent": self.random.choice(["blue", "red", "blue", "red", "both"]), "waive": self.toss()}
            self.act("forfeit", f"fixtures/{id}/forfeit/", body, lambda: self.model.forfeit(round, blue, red, **body))

    def call_off(self):
        if self.fixtures:
            id, round, *pair = self.some_fixture()
            self.act("call-off", f"fixtures/{id}/call-off/", {}, lambda: self.model.call_off(round, set(pair)))

    def correction(self, void=False):
        if not self.model.games:
            return
        results = self.league.season.circuit.results.filter(void=False)
        result, game = self.random.choice(list(zip(results, self.model.games, strict=True)))
        assert {result.blue_id, result.red_id} == {self.teams[name].pk for name in game.teams}
        if void:
            body = changes = {"void": True}
        elif self.random.random() < 0.25:
            body = changes = {"moves_money": not game.moves_money}
        else:
            changes = {"winner": self.random.choice([each for each in ("blue", "red", "draw") if each != game.winner])}
            # The model does not know the colours of a game that a withdrawal forfeited.
            swapped = {} if result.blue_id == self.teams[game.teams[0]].pk else {"blue": "red", "red": "blue"}
            body = {"winner": swapped.get(changes["winner"], changes["winner"])}
        route = f"results/{result.pk}/correction/"
        self.act("void" if void else "correction", route, body, lambda: self.model.correct(game, **changes))

    def void(self):
        self.correction(void=True)

    def fine(self):
        place, amount = self.some_place(), self.random.choice([-500, -30, 70])
        route, body = f"entries/{self.entry(place)}/money/", {"amount": amount, "reason": "Late"}
        self.act("fine", route, body, lambda: self.model.pay(place, amount), place)

    def points(self):
        place, points = self.some_place(), self.random.choice([-3, -1, -0.5, 1, 3])
        route, body = f"entries/{self.entry(place)}/points/", {"points": points, "reason": "Late"}
        self.act("points", route, body, lambda: self.model.adjust_points(place, points), place)

    def withdrawal(self, annul=False):
        model = self.model
        # A team with no games or fixtures is removed rather than withdrawn.
        known = [place for game in model.games for place in (game.blue, game.red)]
        known += [] if model.format == "open" else model.active
        if known and len(model.active) > FEWEST_TEAMS:
            place = self.random.choice(known)
            route, body = f"entries/{self.entry(place)}/withdraw/", {"annul": annul, "waive": self.toss()}
            self.act("annulment" if annul else "withdrawal", route, body, lambda: model.withdraw(place, **body), place)

    def annulment(self):
        self.withdrawal(annul=True)

    def replacement(self):
        place, name = self.some_place(), next(self.names)
        route = f"entries/{self.entry(place)}/replace/"
        self.act("replacement", route, {"name": name}, lambda: self.model.replace(place, name), place)

    def ending(self):
        self.act("ending", "end/", {}, self.model.end)

    def stale_ending(self):
        seen, results = str(moment_of(self.league.season)), self.done["result"]
        self.result()
        if self.done["result"] > results:
            self.diary.append("stale ending")
            assert self.post("end/", {"seen": seen}).json()["code"] == "season_moved"
            self.check()
            self.done["stale page"] += 1

    def round_trip(self):
        """The rest of the season is played in the league that imports its workbook."""
        self.diary.append("round trip")
        workbook = self.client.get(f"/api/v1/leagues/{self.league.pk}/export/season.xlsx").getvalue()
        self.league = self.found_league({})
        upload = {"file": SimpleUploadedFile("season.xlsx", workbook)}
        answer = self.client.post(f"/api/v1/leagues/{self.league.pk}/season/import/", upload, format="multipart")
        assert answer.status_code == 200, answer.json()
        self.acts.clear()
        self.check()
        self.done["round trip"] += 1

    def take_back(self):
        if self.acts:
            act = self.acts.pop()
            self.act("take-back", f"acts/{act.id}/take-back/", {}, lambda: self.return_to(act.before))

    def return_to(self, model):
        self.model = model

    def late_take_back(self):
        for step in (self.random.choice([self.result, self.forfeit, self.call_off, self.fine]), self.result):
            step()
        if acts := self.behind_games("result", "forfeit", "call-off", "fine")[1:]:
            act = acts[0] if self.toss() else self.random.choice(acts)
            undo = self.model.take_back_payment if act.kind == "fine" else self.model.take_back_earlier
            self.undo("take-back after later games", f"acts/{act.id}/take-back/", act, undo)

    def reinstatement(self):
        for act in self.behind_games("withdrawal", "annulment"):
            if act.place in act.before.active:
                route = f"entries/{self.entry(act.place)}/reinstate/"
                self.undo("reinstatement", route, act, self.model.take_back_earlier)

    def undo(self, kind, route, act, modelled):
        if self.act(kind, route, {}, lambda: modelled(act.before, act.after), act.place):
            self.acts.clear()

    def behind_games(self, *kinds):
        """The acts of these kinds that nothing but games has followed, latest first."""
        found = []
        for act in reversed(self.acts):
            if act.kind in kinds:
                found.append(act)
            if act.kind not in ("result", "forfeit"):
                break
        return found

    def some_fixture(self):
        id, round, *names = self.random.choice(self.fixtures)
        return id, round, *map(self.model.names.index, names)

    def some_place(self):
        return self.random.randrange(len(self.model.names))

    def toss(self):
        return self.random.random() < 0.5
