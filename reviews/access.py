"""Whoever may watch a match may read its review, once it is over."""

from core.refusals import Conflict, Missing
from matches.access import find_match
from matches.models import Match
from teams.access import Visitor


def find_reviewable(code: str, visitor: Visitor) -> Match:
    match = find_match(code, visitor)
    if match.rulebook.forecaster is None:
        raise Missing("no_review", f"Matches of {match.rulebook.name} have no reviews.")
    if match.status == Match.Status.CANCELLED:
        raise Conflict("not_finished", "This match was called off, so there is nothing to review.")
    if match.status != Match.Status.FINISHED:
        raise Conflict("not_finished", "A match can be reviewed only once it is over.")
    return match
