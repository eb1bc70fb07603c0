"""What each link's picture says. A picture is public, so these read as a stranger would."""

from django.template.defaultfilters import floatformat, pluralize

from accounts.models import User
from games.rules.basics import SIDES
from leagues.models import Season
from matches.models import Match
from players.pictures.card import Card, Words
from players.queries.honours import team_titles, titles_of
from players.queries.ratings import ratings_of
from players.queries.recap import Place, recap_of
from players.queries.results import Record, team_records
from players.queries.teams import known_teams
from players.queries.unfurls import match_standing
from teams.access import NOBODY
from teams.models import Team

MOST_ROWS = 3


def league_card(season: Season) -> Card:
    league, recap = season.league, recap_of(season)
    rows = [_place_row(season, place) for place in recap.podium]
    opening = [(Words(season.get_stage_display()), _count(season.entrants().count(), "team"))]
    name = Words(league.name, "A league")
    return Card("cup", Words(f"{league.rulebook.name} · {season}"), (name,), tuple(rows or opening))


def recap_card(season: Season) -> Card:
    recap = recap_of(season)
    if not recap.champions:
        return league_card(season)
    title = f"{season} champion{pluralize(recap.champions)}"
    stand_in = _stand_in(recap.champions[0].team) if len(recap.champions) == 1 else "A shared title"
    name = Words(" and ".join(entry.name for entry in recap.champions), stand_in)
    record = next(place.record for place in recap.places if place.entry.champion)
    rows = (
        (Words(season.league.name, season.league.rulebook.name), _count(len(recap.places), "team")),
        (Words("Their season"), _record(record)),
    )
    return Card("cup", Words(title), (name,), rows if len(recap.champions) == 1 else rows[:1])


def team_card(team: Team) -> Card:
    rows = [(Words("Record"), _record(team_records(NOBODY, [team.pk])[team.pk]))]
    if team.owner:
        rows.insert(0, (Words(f"Played by {team.owner}", "A player’s team"), ""))
    if title := team_titles(team, NOBODY).first():
        rows.append((Words(f"Champion of {title.season.league}", "League champion"), str(title.season)))
    name = Words(team.name, _stand_in(team))
    return Card("cup" if title else "flag", Words(team.rulebook.name), (name,), tuple(rows))


def match_card(match: Match) -> Card:
    names: list[Words] = []
    for side in SIDES:
        seat = match.seat(side)
        name = seat.team.name if seat else str(match.invited or "You?")
        versus = "v " if names else ""
        names.append(Words(f"{versus}{name}", f"{versus}{side.capitalize()}", side))
    stakes = "Friendly" if not match.staked else "Staked" if match.rulebook.armoury else "For the record"
    where = Words(f"{match.rulebook.name} · {match.circuit or stakes}", match.rulebook.name.upper())
    return Card("duel", where, tuple(names), ((Words(match_standing(match)), ""),))


def player_card(player: User) -> Card:
    rows = [(Words(f"Rating in {rating.rulebook.name}"), str(rating.rating)) for rating in ratings_of(player)]
    if titles := titles_of(player, NOBODY).count():
        rows.insert(0, (Words("League titles"), str(titles)))
    rows.append((Words("Teams"), str(known_teams(NOBODY).filter(owner=player).count())))
    return Card("star", Words("Player"), (Words(player.username, "A player"),), tuple(rows[:MOST_ROWS]))


def _place_row(season: Season, place: Place) -> tuple[Words, str]:
    label = Words(f"{place.rank}. {place.entry.name}", f"{place.rank}. {_stand_in(place.entry.team)}")
    # Once a bracket decides the places, points would seem to contradict them.
    by_bracket = season.format == Season.Format.KNOCKOUT or (
        season.playoff_teams and season.stage != Season.Stage.TABLE
    )
    points = f"{floatformat(place.line.points, -2)} pt{pluralize(place.line.points)}"
    return label, _count(place.record.wins, "win") if by_bracket else points


def _stand_in(team: Team) -> str:
    return f"{team.owner}’s team" if team.owner and team.owner.username.isascii() else "A team"


def _record(record: Record) -> str:
    return f"{record.wins} won, {record.draws} drawn, {record.losses} lost"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{pluralize(number)}"
