"""A league is a run of seasons. A season's games are the `Result`s of its circuit, and its table derives from them."""

from leagues.models.arranging import Announcement, Arrangement, Comment, ProposedTime
from leagues.models.fixtures import Fixture, FixtureQuerySet, Report, Round
from leagues.models.notices import Told, Webhook, WebhookPost
from leagues.models.records import Act, ImportedSheet, LogEntry, PointsAdjustment
from leagues.models.seasons import Entry, League, Season, default_points, default_tiebreaks, new_key

__all__ = [
    "Act",
    "Announcement",
    "Arrangement",
    "Comment",
    "Entry",
    "Fixture",
    "FixtureQuerySet",
    "ImportedSheet",
    "League",
    "LogEntry",
    "PointsAdjustment",
    "ProposedTime",
    "Report",
    "Round",
    "Season",
    "Told",
    "Webhook",
    "WebhookPost",
    "default_points",
    "default_tiebreaks",
    "new_key",
]
