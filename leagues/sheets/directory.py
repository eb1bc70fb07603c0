"""Finding a season's teams by the names in a sheet, and entering those that are new."""

from difflib import get_close_matches

from core.names import name_key
from core.spreadsheets.faults import BadCell
from core.spreadsheets.grid import INVISIBLE
from core.spreadsheets.values import word_key
from games.rules.gear import GearTables
from leagues.models import Entry, Season
from leagues.services.entries import MOST_TEAMS
from teams.models import Team, tables_for
from teams.queries.replay import ledger_mark
from teams.services.create import check_name, create_teams

# Spreadsheets and phones swap these as people type.
PLAIN_PUNCTUATION = str.maketrans("‘’`“”‐–—", "'''\"\"---") | INVISIBLE
MOST_HINTS = 20


def spelling(name: str) -> str:
    return name_key(name.translate(PLAIN_PUNCTUATION))


def is_bye(name: str) -> bool:
    """Pairing programs list the missing opponent as a team."""
    return word_key(name) == "bye"


def roster_names(season: Season, retired_too: bool = False) -> dict[str, str]:
    gear = GearTables.of(tables_for(season.league.game, season.circuit))
    return {roster.slug: roster.name for roster in (gear.rosters if retired_too else gear.rosters_on_offer)}


class Directory:
    """Use it inside an import. Newcomers can be found at once, and are saved together."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.rosters = roster_names(season)
        self.entries: list[Entry] = []
        self.newcomers: list[Entry] = []
        self.exact: dict[str, Entry] = {}
        self.loose: dict[str, Entry] = {}
        self.hints = 0
        for entry in season.entries.select_related("team"):
            self._index(entry)

    def find(self, name: str) -> Entry | None:
        return self.exact.get(name_key(name)) or self.loose.get(spelling(name))

    def resembling(self, name: str) -> Entry | None:
        """The team that `name` may be a slip for. Only the first few slips get a hint, as each reads every name."""
        self.hints += 1
        if self.hints > MOST_HINTS:
            return None
        close = get_close_matches(spelling(name)[:100], self.loose, n=1, cutoff=0.8)
        # Team 1 and Team 2 are alike on purpose.
        if close and list(filter(str.isdigit, close[0])) == list(filter(str.isdigit, name)):
            return self.loose[close[0]]
        return None

    def add(self, name: str, roster: str = "") -> Entry:
        """A team kept on paper, with a name that `find` does not know."""
        season, most = self.season, MOST_TEAMS[self.season.format]
        if not season.takes_entries:
            raise BadCell("The fixtures are drawn, so no new team can be entered.")
        if len(self.entries) >= most:
            raise BadCell(f"There is no room for this team: the season's format holds {most:,}.")
        team = Team(name=check_name(name, None), game=season.league.game, circuit=season.circuit, on_paper=True)
        team.roster = roster or next(iter(self.rosters), "")
        entry = Entry(season=season, team=team, fresh=True, seed=self.entries[-1].seed + 1 if self.entries else 1)
        self.newcomers.append(entry)
        self._index(entry)
        return entry

    def save_newcomers(self) -> None:
        create_teams(self.season.circuit, [entry.team for entry in self.newcomers])
        mark = ledger_mark()
        for entry in self.newcomers:
            entry.joined_mark = mark
        Entry.objects.bulk_create(self.newcomers)

    def _index(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.exact[name_key(entry.name)] = self.loose[spelling(entry.name)] = entry
