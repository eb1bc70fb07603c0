"""A site on which every name is as long as it may be and has no space, and the address of each of its pages."""

from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from games.rules.registry import GAMES
from tests.e2e.browser.skirmish import ROWS

MORE_STOPS = [
    import_module(f"tests.e2e.browser.stops.{found.name}")
    for found in iter_modules([str(Path(__file__).parent / "stops")])
]

APPOINT_STAFF_AND_PRINT_LINKS = """
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from accounts.services.first_admin import first_admin_path
from accounts.services.mail_settings import confirmation_path
from accounts.services.stop_emails import stop_link
user = User.objects.get(username="forgetful")
# Staff who are not superusers leave the first admin's link alive.
staff = User.objects.get(username__startswith="RWW")
staff.user_permissions.set(Permission.objects.all())
User.objects.filter(pk=staff.pk).update(is_staff=True)
print(first_admin_path())
print(confirmation_path(user))
print(stop_link("player@example.com").removeprefix(settings.PUBLIC_URL))
print(f"/accounts/password/reset/key/{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}/")
"""


def long_name(first, length):
    return first.ljust(length, "W")


class Tour:
    """`stops` lists, for each kind of visitor, the addresses to open."""

    def __init__(self, site):
        self.site = site
        self.player, self.rival, self.newcomer = (site.player(long_name(first, 150)) for first in "PRN")
        self.stops = {"stranger": [], "newcomer": [], "player": [], "admin": [], "owner": []}
        self.visitors = {"stranger": None, "newcomer": self.newcomer, "player": self.player, "admin": self.rival}
        self.visitors["owner"] = self.rival
        self._add_accounts()
        self._add_games()
        self._add_play()
        self._add_leagues()
        self._add_events()
        self._add_arranging()
        self._add_players()
        self._add_sheets()
        self._add_workbench()
        for stops in MORE_STOPS:
            stops.add_stops(self)

    def add(self, visitor, base, *ends):
        self.stops[visitor] += [base + end for end in ends]

    def set_owner(self, is_owner):
        """Only for a while, because the first admin's link is dead on a site that has a superuser."""
        self.site.shell(f"User.objects.filter(username={self.rival.username!r}).update(is_superuser={is_owner})")

    def _add_accounts(self):
        self.site.player("forgetful")
        self.add("stranger", "/", "", "nowhere/", "api/v1/docs/")
        self.add("stranger", "/accounts/", "login/", "signup/", "inactive/")
        self.add("stranger", "/accounts/password/reset/", "", "done/", "key/done/")
        self.add("stranger", "", *self.site.shell(APPOINT_STAFF_AND_PRINT_LINKS).split())
        self.add("player", "/accounts/", "", "notices/", "delete/", "logout/", "password/change/")

    def _add_games(self):
        self.board = self.player.post("games/arena/boards/", {"name": long_name("B", 40), "layout": {"rows": ROWS}})
        self.add("stranger", "/", "rules/")
        for game in GAMES:
            self.add("stranger", f"/games/{game}/", "rules/", "print/")
            self.add("player", f"/games/{game}/", "editor/")
        self.add("player", "/games/arena/boards/", f"{self.board['slug']}/")

    def _add_play(self):
        player, rival, options = self.player, self.rival, {"map": self.board["slug"]}
        ours, theirs = player.team(long_name("A", 60), buy=["rifle", "sword"]), rival.team(long_name("Z", 60))
        won = player.start_match(rival, teams=(ours, theirs), options=options)
        player.post(f"matches/{won}/chat/", {"text": long_name("C", 200)})
        rival.post(f"matches/{won}/resign/")
        armies = player.team(long_name("F", 60), "paperfield"), rival.team(long_name("G", 60), "paperfield")
        live = player.start_match(rival, teams=armies)
        seat = player.post("matches/", {"team": ours["id"], "options": options})["id"]
        rival.post("matches/", {"team": theirs["id"], "options": options})
        self.add("stranger", "/", "play/", f"play/{seat}/", "matches/open/")
        self.add("newcomer", "/", f"play/{seat}/")
        self.add("player", "/", f"matches/{live}/", f"matches/{won}/", "", "play/", "play/new/", f"play/{seat}/")
        self.add("player", "/teams/", "", "new/")
        self.add("player", f"/teams/{ours['id']}/", "", "rename/", "shop/", "loadout/")

    def _add_leagues(self):
        organiser = self.player
        terms = {"name": long_name("L", 80), "description": long_name("D", 200), "game": "arena"}
        league = organiser.post("leagues/", terms | {"format": "round_robin", "playoff_teams": 3})
        base = f"leagues/{league['id']}/"
        a = organiser.post(f"{base}entries/", {"name": "The Very Long Named Brotherhood of the Rusty Chainsaw"})["id"]
        b = organiser.post(f"{base}kept-teams/", {"name": "東京ゾンビ"})["id"]
        c = self.rival.post(f"{base}entries/", {"name": long_name("T", 60)})["id"]
        organiser.post(f"{base}start/")
        for blue, red, winner in ((a, b, "blue"), (b, c, "draw"), (c, a, "blue")):
            result = organiser.post(f"{base}results/", {"blue": blue, "red": red, "winner": winner, "blue_kills": 3})
        fixture = organiser.get(f"{base}fixtures/?unplayed=true")["results"][0]["id"]
        self.add("player", "/at-the-table/", f"fixtures/{fixture}/")
        act = organiser.get(f"{base}acts/")["results"][0]["id"]
        self.add("player", "/leagues/", "", "new/")
        self.add("player", f"/{base}", "", "fixtures/", "bracket/", "results/", "log/", "about/")
        self.add("player", f"/{base}", "cross-table/", "money/", "ratings/")
        self.add("player", f"/{base}", f"fixtures/{fixture}/", "results/new/", f"results/{result['id']}/")
        self.add("player", f"/{base}files/", "", "results/", "teams/", "season/")
        self.add("player", f"/{base}desk/", "", "teams/", f"teams/{c}/", "deadlines/", "settings/", "organisers/")
        self.add("player", f"/{base}desk/", "webhooks/", f"acts/{act}/")
        self.add("newcomer", f"/{base}", "enter/")
        self.team_at_desk = f"/{base}desk/teams/{c}/"
        self.add("stranger", "/leagues/join/", f"{league['invitation']}/")

        swiss = organiser.post("leagues/", terms | {"format": "swiss", "review_pairings": True})
        base = f"leagues/{swiss['id']}/"
        for first in "HIJ":
            organiser.post(f"{base}kept-teams/", {"name": long_name(first, 60)})
        organiser.post(f"{base}start/")
        self.add("player", f"/{base}", "desk/pairings/")

    def _add_events(self):
        organiser = self.player
        event = organiser.post("events/", {"name": long_name("E", 80), "game": "arena"})
        base = f"leagues/{event['id']}/"
        for first, player in zip("UV", (organiser, self.rival), strict=True):
            player.post(f"{base}event/join/", {"name": long_name(first, 60)})
        paper = organiser.post(f"{base}kept-teams/", {"name": long_name("K", 60)})["id"]
        token = organiser.post(f"{base}entries/{paper}/claim-link/")["token"]
        organiser.post(f"{base}event/start-round/", {"round": 1})
        self.add("stranger", "/", f"claim/{token}/", f"leagues/join/{organiser.get(base)['invitation']}/event/")
        self.add("player", "/leagues/", "new/event/")
        self.add("player", f"/{base}", "event/", "screen/", "desk/poster/", "desk/slips/", f"desk/teams/{paper}/")

    def _add_arranging(self):
        organiser, rival = self.player, self.rival
        league = organiser.post("leagues/", {"name": long_name("M", 80), "game": "arena", "format": "round_robin"})
        base = f"leagues/{league['id']}/"
        blue = organiser.post(f"{base}entries/", {"name": long_name("U", 60)})["id"]
        red = rival.post(f"{base}entries/", {"name": long_name("V", 60)})["id"]
        organiser.post(f"{base}start/")
        organiser.post(f"{base}announcements/", {"text": f"{long_name('A', 200)} [Rules](/rules/)"})
        fixture = f"{base}fixtures/{organiser.get(f'{base}fixtures/')['results'][0]['id']}/"
        rival.post(f"{fixture}comments/", {"text": long_name("C", 200)})
        rival.post(f"{fixture}times/", {"at": (datetime.now(UTC) + timedelta(days=1)).isoformat()})
        report = rival.post(f"{base}reports/", {"blue": blue, "red": red, "winner": "red"})["id"]
        self.add("player", "/", fixture, base, f"{base}announcements/", f"{base}reports/{report}/dispute/")

    def _add_players(self):
        player, rival, newcomer = self.player, self.rival, self.newcomer
        league = player.post("leagues/", {"name": long_name("M", 80), "game": "arena", "format": "round_robin"})
        base = f"leagues/{league['id']}/"
        blue = player.post(f"{base}entries/", {"name": long_name("U", 60)})["id"]
        red = rival.post(f"{base}entries/", {"name": long_name("V", 60)})
        player.post(f"{base}start/")
        player.post(f"{base}results/", {"blue": blue, "red": red["id"], "winner": "red", "red_kills": 3})
        player.post(f"players/{newcomer.username}/block/")
        team = rival.team(long_name("X", 60))
        challenge = rival.post(f"players/{player.username}/challenge/", {"team": team["id"]})["id"]
        self.add("player", "/players/", *(f"{each.username}/" for each in (player, rival, newcomer)))
        self.add("player", "/", f"play/new/?player={rival.username}", f"play/{challenge}/")
        self.add("stranger", f"/{base}", "all-time/", "recap/")

    def _add_sheets(self):
        names = {"blue": {"name": long_name("B", 60)}, "red": {"name": long_name("R", 60)}}
        for game in GAMES:
            sheet = self.player.post("status-sheets/", {"game": game, **names})
            self.add("player", "", f"/at-the-table/?game={game}", sheet["url"])
        ladder = self.player.post("leagues/", {"name": long_name("O", 80), "game": "arena", "format": "open"})["id"]
        self.player.post(f"leagues/{ladder}/kept-teams/", {"name": long_name("K", 60)})
        self.add("player", "/at-the-table/", f"leagues/{ladder}/")

    def _add_workbench(self):
        admin, edits = self.rival, {"weapons": {"rifle": {"name": long_name("R", 40)}}}
        draft = admin.post("workbench/drafts/", {"game": "arena", "name": long_name("D", 100), "edits": edits})["id"]
        run = admin.post("workbench/runs/", {"draft": draft})["id"]
        admin.post(f"workbench/runs/{run}/cancel/")
        self.add("admin", "/workbench/", "", "paperfield/", f"drafts/{draft}/", f"drafts/{draft}/edit/", f"runs/{run}/")
        self.add("admin", "/workbench/arena/", "figures/", "history/", "spreadsheet/", "boards/", "boards/pit/")
        self.add("admin", "/workbench/arena/", f"boards/{self.board['slug']}/")
        self.add("admin", "/admin/", "", "games/weapon/", "games/weapon/1/change/", "matches/match/")
