"""Putting a league's facts into words on a page."""

from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leagues.models import League, Report
from leagues.queries.statistics import Meeting
from leagues.services.reports import report_sentence

register = template.Library()
MARK_WORDS = {"W": "Won", "D": "Drew", "L": "Lost"}


@register.simple_tag
def when(league: League, moment: datetime) -> SafeString:
    """A moment in the league's time zone, which it names."""
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), league.local_time(moment))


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
