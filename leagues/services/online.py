"""Turning a fixture into a match."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core.rate_limits import limit
from core.refusals import Conflict, Forbidden, Refusal
from leagues.access import is_organiser, plays_for
from leagues.models import Entry, Fixture, FixtureQuerySet, Season
from leagues.queries.round_boards import options_for
from leagues.services.locking import changing, reread
from leagues.services.log import note
from leagues.services.results import check_opponents, require_unplayed
from matches.clocks import TimeControl
from matches.models import Match
from matches.services.blocks import not_available, require_on_terms
from matches.services.seating import arrange_match, cancel, lock_match

# How long a player who never gets ready may keep a computer team from its other games.
PATIENCE = timedelta(minutes=15)


def play_fixture(user: User, fixture: Fixture) -> Match:
    """The fixture's match, made on the first call. Either player or an organiser may ask."""
    season = fixture.season
    with changing(season):
        reread(fixture)
        playing = _sides_played(user, season, fixture.blue, fixture.red)
        require_unplayed(season, fixture)
        for side in playing:
            setattr(fixture, f"{side}_turned_up", True)
        if fixture.match is None:
            limit("create", user.pk)
            fixture.match = _arrange(season, fixture)
            if not playing:
                note(season, user, f"Set up the match for {fixture}.")
        if fixture.paper_against_computer:
            _stand_in(user, fixture.match)
        fixture.save()
        return fixture.match


def challenge(user: User, season: Season, one: Entry, other: Entry) -> Match:
    """A league match in an open season."""
    with changing(season):
        return play_fixture(user, challenge_fixture(user, season, one, other))


def challenge_fixture(user: User, season: Season, one: Entry, other: Entry) -> Fixture:
    """The pair's game in an open season. Blue goes to whichever has had it less against the other, or else to `one`."""
    with changing(season):
        _sides_played(user, season, one, other)
        if season.format != Season.Format.OPEN or not season.unscheduled:
            raise Conflict("has_fixtures", "Only an open season takes challenges. Play one of your fixtures instead.")
        check_opponents(season, one, other)
        fixture = season.fixtures.unplayed().between(one, other).first()
        if fixture is None:
            # A block stops a player's challenge. A game that is already a fixture, or an organiser's doing, stands.
            for own, theirs in ((one, other), (other, one)):
                if plays_for(user, own):
                    require_on_terms(user, theirs.team.owner_id, not_available(theirs))
            played = season.circuit.results.filter(void=False)
            if (
                played.filter(blue=one.team, red=other.team).count()
                > played.filter(blue=other.team, red=one.team).count()
            ):
                one, other = other, one
            fixture = Fixture.objects.create(season=season, blue=one, red=other)
        return fixture


def start_computer_games(season: Season) -> None:
    """Start the fixtures between two computers, round by round, so that they keep pace with the people."""
    with changing(season):
        current = season.fixtures.unplayed().exclude(round=None).order_by("round__number").first()
        if current is None or season.finished:
            return
        for fixture in computer_fixtures().filter(round=current.round_id):
            # One of the two may still be in another game.
            with suppress(Conflict), transaction.atomic():
                fixture.match = _arrange(season, fixture)
                fixture.save(update_fields=["match"])


def computer_fixtures() -> FixtureQuerySet:
    """Fixtures between two computers that have no match yet."""
    people = Q(blue__team__computer="") | Q(red__team__computer="")
    return Fixture.objects.unplayed().filter(match=None).exclude(people).exclude(season__stage=Season.Stage.FINISHED)


def _sides_played(user: User, season: Season, blue: Entry | None, red: Entry | None) -> list[str]:
    """Empty for an organiser who is not in the game. Anyone else who is not in it is refused."""
    playing = [side for side, entry in (("blue", blue), ("red", red)) if plays_for(user, entry)]
    if not playing and not is_organiser(user, season.league):
        raise Forbidden("not_your_game", "Only its two players or an organiser can start this game.")
    return playing


def _stand_in(organiser: User, match: Match) -> None:
    """Until the match starts, the paper team's seat goes to whichever organiser last pressed Play."""
    if lock_match(match).waiting:
        match.seats.filter(team__on_paper=True).update(user=organiser)


def _arrange(season: Season, fixture: Fixture) -> Match:
    blue, red = (entry.team for entry in fixture.sides())
    for team in (blue, red):
        if team.on_paper and not fixture.paper_against_computer:
            raise Refusal("paper_team", f"{team} plays on paper, so this game's result has to be entered.")
        if team.computer:
            idle = team.seats.filter(
                match__status=Match.Status.PREPARING, match__created_at__lt=timezone.now() - PATIENCE
            )
            for seat in idle:
                cancel(seat.match)
    clock = TimeControl.of(season.clock)
    options = options_for(season, fixture.round)
    return arrange_match(
        blue, red, staked=True, options=options, clock=clock, circuit=season.circuit, listed=season.league.public
    )
