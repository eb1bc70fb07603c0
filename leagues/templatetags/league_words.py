"""Putting a league's facts into words on a page."""

from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from core.markdown import to_html
from leagues.models import Fixture, League, Report
from leagues.queries.results import names_in
from leagues.queries.statistics import Meeting
from leagues.services.log import verdict
from leagues.services.reports import other_sentence, report_sentence
from leagues.services.results import forfeit_sentence
from teams.models import Result

register = template.Library()
MARK_WORDS = {"W": "Won", "D": "Drew", "L": "Lost"}


@register.simple_tag
def when(league: League, moment: datetime) -> SafeString:
    """A moment in the league's time zone, which it names."""
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), league.local_time(moment))


@register.simple_tag
def when_for_reader(league: League, moment: datetime) -> SafeString:
    """As `when`, until `reader_time.js` puts it in the reader's own zone."""
    return format_html('<time datetime="{}" data-reader-time>{}</time>', moment.isoformat(), league.local_time(moment))


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(to_html(text))


@register.filter
def mark_word(mark: str) -> str:
    return MARK_WORDS[mark]


@register.filter
def record(meetings: list[Meeting]) -> str:
    marks = [meeting.mark for meeting in meetings]
    return " ".join(f"{marks.count(mark)}{mark}" for mark in MARK_WORDS if mark in marks)


@register.filter
def reported(report: Report) -> str:
    return report_sentence(report)


@register.filter
def disputed_as(report: Report) -> str:
    return other_sentence(report)


@register.filter
def outcome(fixture: Fixture) -> str:
    result = fixture.outcome
    assert result is not None
    if result.kind == Result.Kind.FORFEIT:
        return forfeit_sentence(result).removesuffix(".")
    return verdict(*names_in(result), result.winner, result.blue_kills, result.red_kills)
