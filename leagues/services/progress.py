"""What a season does by itself once results are in: the next Swiss round, the play-offs, the crowning.

Call these under the league's lock. Each looks only at how things stand, so running it again changes nothing.
"""

from django.utils import timezone

from leagues.models import Entry, Fixture, Round, Season
from leagues.queries.bracket import through, ties
from leagues.queries.pairings import pairing_basis, swiss_pairs
from leagues.queries.standings import Standings
from leagues.services import knockout
from leagues.services.log import note
from leagues.services.membership import release
from leagues.services.rounds import add_fixtures
from matches.models import Match
from matches.queries.arrivals import NEVER_ARRIVED

Stage = Season.Stage
OVER = (Match.Status.FINISHED, Match.Status.CANCELLED)


def advance(season: Season) -> None:
    for fixture in season.fixtures.filter(result=None, match__status__in=OVER).select_related("match__result"):
        _collect(fixture)
    if season.stage == Stage.TABLE:
        _advance_table(season)
    if season.stage == Stage.KNOCKOUT and knockout.reconcile(season).decided:
        finish(season)


def set_stage(season: Season, stage: str) -> None:
    season.stage = stage
    season.finished_at = timezone.now() if stage == Stage.FINISHED else None
    season.save(update_fields=["stage", "finished_at"])


def pair_swiss_round(season: Season, round: Round) -> bool:
    """Pair it, for review if the organisers want that. A proposal stands for as long as the table does."""
    standings = Standings(season)
    basis = pairing_basis(standings)
    if basis != round.proposal_basis:
        round.proposal, round.proposal_basis = swiss_pairs(standings, round) or [], basis
        round.save(update_fields=["proposal", "proposal_basis"])
    if round.proposal and not season.review_pairings:
        add_fixtures(round, round.proposal)
    return bool(round.proposal)


def qualifiers(season: Season) -> list[int]:
    """The entries that would be in the play-offs, best first. Teams level on everything go by their seeds."""
    return [line.entry for line in Standings(season).contenders()[: season.playoff_teams]]


def finish(season: Season) -> None:
    set_stage(season, Stage.FINISHED)
    season.reports.all().delete()
    release(season.entries.all())
    note(season, None, f"{season} is over. {title_sentence(crown(season))}")


def crown(season: Season) -> list[Entry]:
    """Teams that are level on everything at the top of the table share the title."""
    if bracket := list(ties(season).values()):
        winner = through(bracket[-1][0]).entry
        champions = [winner] if winner else []
    else:
        standings = Standings(season)
        lines = standings.contenders() if standings.games else []
        champions = [standings.entries[line.entry] for line in lines if line.rank == lines[0].rank]
    season.entries.update(champion=False)
    season.entries.filter(pk__in=[entry.pk for entry in champions]).update(champion=True)
    return champions


def title_sentence(champions: list[Entry]) -> str:
    names = [entry.name for entry in champions]
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]} share the title."
    return f"The title goes to {names[0]}." if names else "It has no champion."


def _collect(fixture: Fixture) -> None:
    assert fixture.match is not None
    if fixture.match.result:
        fixture.result = fixture.match.result
        fixture.save(update_fields=["result"])
        fixture.season.reports.filter(fixture=fixture).delete()
    # A challenge that has a status sheet may be half played at a table, so a cancelled match must not end it.
    elif fixture.round_id or fixture.sheets.exists():
        # Staying away is no way out of a fixture: at the deadline it counts as never having turned up.
        if fixture.match.reason == NEVER_ARRIVED:
            for seat in fixture.match.seats.filter(awaited=True):
                setattr(fixture, f"{seat.side}_turned_up", False)
        fixture.match = None
        fixture.save(update_fields=["match", "blue_turned_up", "red_turned_up"])
    else:
        fixture.delete()


def _advance_table(season: Season) -> None:
    """Once nothing is left to play, pair the next Swiss round or end the table."""
    if not season.table_closed:
        if season.format == Season.Format.OPEN or season.fixtures.unplayed().exists():
            return
        if upcoming := season.rounds.filter(fixtures=None).first():
            if pair_swiss_round(season, upcoming):
                if not season.review_pairings:
                    note(season, None, f"{upcoming} is paired.")
                return
            note(
                season, None, f"{upcoming} cannot be paired without a rematch or a second bye, so the table ends here."
            )
    _end_table(season)


def _end_table(season: Season) -> None:
    season.rounds.filter(fixtures=None).delete()
    seeded = qualifiers(season) if season.playoff_teams else []
    if len(seeded) < 2:
        finish(season)
        return
    season.reports.all().delete()
    knockout.draw(season, seeded)
    set_stage(season, Stage.KNOCKOUT)
    note(season, None, f"The table is complete, and the top {len(seeded)} go into the play-offs.")
