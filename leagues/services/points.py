"""Points that an organiser awards or deducts."""

from accounts.models import User
from core.refusals import Conflict, Refusal
from leagues.models import Entry, PointsAdjustment, Season
from leagues.services.locking import organising, reread
from leagues.services.log import because, clean_reason, note
from leagues.services.rescheduling import follow_points
from leagues.services.settings import MOST_POINTS


def adjust_points(user: User, entry: Entry, points: float, reason: str) -> PointsAdjustment:
    """A deduction if `points` is negative. The play-offs and the title follow it as they would a correction."""
    season = entry.season
    with organising(user, season):
        if season.format == Season.Format.KNOCKOUT:
            raise Refusal("no_table", "A knockout goes by its bracket, so points decide nothing in it.")
        if reread(entry).status not in (Entry.Status.ACTIVE, Entry.Status.WITHDRAWN):
            raise Conflict("not_playing", f"{entry} is not in this season’s table.")
        if not 0 < abs(points) <= MOST_POINTS or round(points, 2) != points:
            raise Refusal("bad_points", f"Award or deduct from 0.01 to {MOST_POINTS} points, to two decimal places.")
        reason = clean_reason(reason, required=True)
        adjustment = entry.adjustments.create(hundredths=round(points * 100), reason=reason)
        note(season, user, f"{entry} had {adjustment}.{because(reason)}")
        follow_points(season)
    return adjustment
