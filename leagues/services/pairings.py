"""An organiser's review of Swiss pairings, before any player sees them."""

from collections.abc import Sequence

from accounts.models import User
from core.refusals import Conflict, Refusal
from leagues.maths.games import Pair
from leagues.models import Entry, Round, Season
from leagues.queries.pairings import proposed, round_in_review
from leagues.queries.standings import Standings
from leagues.services.locking import organising
from leagues.services.log import note
from leagues.services.rounds import add_fixtures


def adjust_pairings(user: User, season: Season, pairs: Sequence[Pair]) -> None:
    """`pairs` holds the entry ids of Blue and Red in every game, with None as the opponent of a bye."""
    with organising(user, season):
        _propose(user, season, require_review(season), pairs)


def swap_teams(user: User, season: Season, one: Entry, other: Entry) -> None:
    """Each takes the other's seat. Two opponents swap colours."""
    with organising(user, season):
        round = require_review(season)
        if one == other:
            raise Refusal("same_team", "Choose two different teams to swap.")
        swapped = {one.pk: other.pk, other.pk: one.pk}
        _propose(
            user, season, round, [(swapped.get(blue, blue), swapped.get(red, red)) for blue, red in round.proposal]
        )


def publish_pairings(user: User, season: Season) -> None:
    with organising(user, season):
        round = require_review(season)
        add_fixtures(round, round.proposal)
        note(season, user, f"Published the pairings of {round}: {', '.join(map(str, proposed(round)))}.")


def require_review(season: Season) -> Round:
    if round := round_in_review(season):
        return round
    raise Conflict("nothing_to_review", "No pairings are waiting to be reviewed.")


def _propose(user: User, season: Season, round: Round, pairs: Sequence[Pair]) -> None:
    standings = Standings(season)
    seated = sorted(entry for pair in pairs for entry in pair if entry is not None)
    resting = [blue for blue, red in pairs if red is None]
    if seated != sorted(line.entry for line in standings.contenders()) or len(resting) > 1:
        raise Refusal("bad_pairings", "The pairings must seat every team that is playing once, with one bye at most.")
    met = {frozenset(game[:2]) for game in standings.games}
    for blue, red in pairs:
        if red is None and blue in standings.byes:
            raise Refusal("second_bye", f"{standings.entries[blue]} has already had a bye.")
        if red is not None and frozenset((blue, red)) in met:
            raise Refusal("rematch", f"{standings.entries[blue]} and {standings.entries[red]} have already met.")
    round.proposal = sorted(pairs, key=lambda pair: pair[1] is None)
    round.save(update_fields=["proposal"])
    # Players read the log, so it must not say who meets whom.
    note(season, user, f"Adjusted the pairings of {round} before publishing them.")
