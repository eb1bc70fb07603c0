"""Getting teams into a season."""

from collections.abc import Sequence

from django.db.models import Max, Q

from accounts.models import User
from core.names import name_key
from core.rate_limits import limit
from core.refusals import Conflict, Forbidden, Refusal
from games.tables.gear import ROSTERS
from games.tables.overlay import banned
from leagues.access import has_left, is_organiser, is_welcome, own_entry, own_leagues, require_not_hidden
from leagues.models import Entry, Season
from leagues.services.locking import changing, organising, require_running, reread
from leagues.services.log import note
from leagues.services.membership import is_free
from teams.access import require_in_use
from teams.models import Team
from teams.queries.replay import ledger_mark
from teams.services.create import check_name, create_team
from teams.services.ledger import lock_team

Format = Season.Format
MOST_TEAMS: dict[str, int] = {
    Format.OPEN: 2000,
    Format.ROUND_ROBIN: 64,
    Format.DOUBLE_ROUND_ROBIN: 64,
    Format.SWISS: 256,
    Format.KNOCKOUT: 256,
}


def enter(
    user: User,
    season: Season,
    *,
    name: str = "",
    roster: str = "",
    team: Team | None = None,
    invitation: str = "",
    guests_welcome: bool = False,
) -> Entry:
    """A player enters a new team called `name`, or an existing `team`.

    Once the fixtures are fixed, the entry waits as a reserve whom an organiser may give a leaver's place.
    """
    limit("create", user.pk)
    league = season.league
    with changing(season):
        require_not_hidden(league)
        if not (is_welcome(league, invitation) or own_leagues(user).filter(pk=league.pk).exists()):
            raise Forbidden("needs_invitation", "This league is by invitation only.")
        if user.is_guest and not guests_welcome:
            raise Forbidden("guest", "Sign up before you enter a league, so that you can come back to it.")
        require_running(season)
        if mine := own_entry(user, season):
            raise Conflict("already_entered", f"You already have {mine} in this season.")
        _require_room(season)
        if team:
            _take_in(user, season, team)
        # Withdrawing and entering afresh must not be a way to new starting money.
        vetted = (league.approve_entries or has_left(user, season)) and not is_organiser(user, league)
        entry = seat(
            season,
            team or found_team(season, name, roster, owner=user),
            fresh=team is None,
            status=Entry.Status.PENDING if vetted or not season.takes_entries else Entry.Status.ACTIVE,
        )
        league.removed_players.remove(user)
        note(season, user, f"Entered {entry}." if entry.active else f"Asked to enter {entry}.")
    return entry


def add_team(user: User, season: Season, name: str, roster: str = "", *, computer: str = "") -> Entry:
    return add_teams(user, season, [name], roster, computer=computer)[0]


def add_teams(user: User, season: Season, names: Sequence[str], roster: str = "", *, computer: str = "") -> list[Entry]:
    """An organiser adds teams that the organisers keep on paper, or that the computer plays at level `computer`."""
    with organising(user, season):
        _require_taking_entries(season)
        added = []
        for name in names:
            _require_room(season)
            added.append(seat(season, found_team(season, name, roster, computer=computer), fresh=True))
        kind = f"played by the computer at {computer} level" if computer else "kept on paper"
        note(season, user, f"Added {', '.join(map(str, added))}, {kind}.")
    return added


def approve(user: User, entry: Entry) -> None:
    season = entry.season
    with organising(user, season):
        if reread(entry).status != Entry.Status.PENDING:
            raise Conflict("not_pending", f"{entry} is not waiting for approval.")
        _require_taking_entries(season)
        entry.status = Entry.Status.ACTIVE
        entry.save(update_fields=["status"])
        note(season, user, f"Approved the entry of {entry}.")


def set_seeds(user: User, season: Season, order: Sequence[int]) -> None:
    """`order` holds the id of every entry that is playing, best first."""
    with organising(user, season):
        if not season.unscheduled:
            raise Conflict("already_drawn", "The fixtures are drawn, so the seeding cannot change.")
        entries = {entry.pk: entry for entry in season.entrants()}
        if sorted(order) != sorted(entries):
            raise Refusal("bad_seeding", "The seeding must list every team that is playing, once each.")
        for seed, pk in enumerate(order, 1):
            entries[pk].seed = seed
        Entry.objects.bulk_update(entries.values(), ["seed"], batch_size=200)
        note(season, user, f"Seeded the teams: {', '.join(entries[pk].name for pk in order)}.")


def found_team(
    season: Season,
    name: str,
    roster: str = "",
    *,
    owner: User | None = None,
    computer: str = "",
) -> Team:
    levels = season.league.rulebook.levels
    if computer and computer not in levels:
        raise Refusal("bad_level", f"The computer's level must be one of: {', '.join(levels)}.")
    _require_unused(season, name)
    on_paper = owner is None and not computer
    game = season.league.game
    return create_team(owner, name, game, roster, circuit=season.circuit, computer=computer, on_paper=on_paper)


def seat(season: Season, team: Team, *, fresh: bool, status: str = Entry.Status.ACTIVE) -> Entry:
    seed = (season.entries.aggregate(last=Max("seed"))["last"] or 0) + 1
    mark = ledger_mark()
    return Entry.objects.create(season=season, team=team, fresh=fresh, status=status, seed=seed, joined_mark=mark)


def _take_in(user: User, season: Season, team: Team) -> None:
    league = season.league
    if lock_team(team).owner_id != user.pk:
        raise Forbidden("not_your_team", "You can enter only a team of your own.")
    if team.circuit and team.circuit.closed:
        raise Refusal("campaign_team", f"{team} plays only in its campaign. Enter another team.")
    require_in_use(team)
    if league.fresh_teams_only:
        raise Refusal("fresh_only", f"{league.name} is for fresh teams only. Give a name to found one for it.")
    if team.game != league.game:
        raise Refusal("wrong_game", f"{team} does not play {league.rulebook.name}.")
    if season.entries.filter(Q(team=team) | Q(former_teams=team)).exists():
        raise Conflict("already_entered", f"{team} has already been in this season.")
    if not is_free(team, season):
        busy = "is in another league" if team.circuit_id else "is in a staked match"
        raise Conflict("team_busy", f"{team} {busy}, and can enter once that is over.")
    check_name(team.name, season.circuit, team)
    _require_unused(season, team.name)
    team.circuit = season.circuit
    if team.roster and team.gear_tables().roster(team.roster) is None:
        raise Refusal("no_such_roster", f"The roster of {team} is not in the tables that this season has pinned.")
    if team.roster in banned(season.circuit.own_edits, ROSTERS.key):
        raise Refusal("banned", f"{league.name} has banned the roster of {team}. Enter with another team.")
    team.save(update_fields=["circuit"])


def _require_unused(season: Season, name: str) -> None:
    """A team that withdrew has left the circuit, but its name is still in the table."""
    for taken in season.entries.filter(left_mark__isnull=False).values_list("final_name", flat=True):
        if name_key(taken) == name_key(name):
            raise Refusal("name_taken", f"{season.league.name} has already had a team called {taken} this season.")


def _require_taking_entries(season: Season) -> None:
    require_running(season)
    if not season.takes_entries:
        raise Conflict("entries_closed", "The fixtures are drawn, so a new team can only replace one that leaves.")


def _require_room(season: Season) -> None:
    most = MOST_TEAMS[season.format]
    if season.entries.count() >= most:
        raise Conflict("league_full", f"A season in this format holds {most:,} teams at most.")
