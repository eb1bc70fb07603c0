"""A paper game between players: one reports it, and the other, or an organiser, confirms it."""

from contextlib import AbstractContextManager

from accounts.models import User
from core.refusals import Conflict, Forbidden, Refusal
from leagues.access import is_organiser, plays_for
from leagues.models import Entry, Fixture, Report, Season
from leagues.services.locking import acting, changing, reread
from leagues.services.log import clean_reason, note, verdict
from leagues.services.results import check_score, fixture_for, save_paper_result
from teams.models import Result

MOST_WAITING = 20


def report_result(
    user: User,
    season: Season,
    blue: Entry,
    red: Entry,
    winner: str,
    *,
    blue_kills: int = 0,
    red_kills: int = 0,
    fixture: Fixture | None = None,
) -> Report:
    with changing(season):
        reporter = next((entry for entry in (blue, red) if plays_for(user, reread(entry))), None)
        if reporter is None:
            raise Forbidden("not_your_game", "You can report only a game that your own team played.")
        check_score(winner, blue_kills, red_kills)
        if season.stage == Season.Stage.ENTRIES:
            raise Conflict("not_started", "The season has not started yet.")
        fixture = fixture_for(season, blue, red, fixture)
        # One at a time for a pair, or both players reporting the same game would count it twice.
        if season.reports.filter(blue__in=[blue, red], red__in=[blue, red]).exists():
            raise Conflict("already_reported", f"A game between {blue} and {red} is already waiting to be confirmed.")
        if season.reports.filter(reporter=reporter).count() >= MOST_WAITING:
            raise Conflict("too_many_reports", f"A team may have {MOST_WAITING} reports waiting at most.")
        return Report.objects.create(
            season=season,
            fixture=fixture,
            blue=blue,
            red=red,
            reporter=reporter,
            winner=winner,
            blue_kills=blue_kills,
            red_kills=red_kills,
        )


def confirm_report(user: User, report: Report) -> Result:
    season = report.season
    with _answering(user, season):
        if not (plays_for(user, reread(report).opponent) or is_organiser(user, season.league)):
            raise Forbidden("not_yours_to_confirm", f"Only {report.opponent} or an organiser can confirm this game.")
        fixture = report.fixture
        report.delete()
        result = save_paper_result(
            season, report.blue, report.red, report.winner, report.blue_kills, report.red_kills, fixture=fixture
        )
        note(season, user, f"Confirmed a game that {report.reporter} reported: {report_sentence(report)}.")
    return result


def reject_report(user: User, report: Report) -> None:
    """Its reporter takes it back and an organiser throws it out. The opponent can only put it to the organisers."""
    season = report.season
    with _answering(user, season):
        if plays_for(user, reread(report).reporter):
            report.delete()
        elif is_organiser(user, season.league):
            report.delete()
            note(season, user, f"Threw out the report by {report.reporter} that {report_sentence(report)}.")
        elif not plays_for(user, report.opponent):
            raise Forbidden("not_your_game", "Only the two players or an organiser can answer this report.")
        elif not report.disputed:
            report.disputed = True
            report.save(update_fields=["disputed"])
            note(season, user, f"Disputed the report by {report.reporter} that {report_sentence(report)}.")


def dispute_report(
    user: User, report: Report, reason: str, winner: str = "", blue_kills: int = 0, red_kills: int = 0
) -> None:
    """The opponent says why the report is wrong and, with a `winner`, what the score was, in the report's colours."""
    season = report.season
    with changing(season):
        if not plays_for(user, reread(report).opponent):
            raise Forbidden("not_yours_to_dispute", f"Only {report.opponent} can dispute this report.")
        # Someone may be about to accept the score that they see, so it must not change under them.
        if report.dispute_reason:
            raise Conflict("already_disputed", "You have already disputed this report. Add a comment to say more.")
        if winner:
            check_score(winner, blue_kills, red_kills)
            if (winner, blue_kills, red_kills) == (report.winner, report.blue_kills, report.red_kills):
                raise Refusal("same_score", "That is the score that was reported. Change it, or confirm the report.")
            report.other_winner, report.other_blue_kills, report.other_red_kills = winner, blue_kills, red_kills
        report.disputed, report.dispute_reason = True, clean_reason(reason, required=True)
        report.save()
        # The reason stays out of the log, which anyone who can see the league may read.
        instead = f", saying that {other_sentence(report)}" if winner else ""
        note(season, user, f"Disputed the report by {report.reporter} that {report_sentence(report)}{instead}.")


def accept_dispute(user: User, report: Report) -> Result:
    """An organiser, or the reporter, takes the opponent's score in place of the one that was reported."""
    season = report.season
    with _answering(user, season):
        if not (plays_for(user, reread(report).reporter) or is_organiser(user, season.league)):
            raise Forbidden("not_yours_to_confirm", f"Only {report.reporter} or an organiser can accept that score.")
        if not report.other_winner:
            raise Conflict("no_other_score", f"{report.opponent} has given no other score.")
        fixture, kills = report.fixture, (report.other_blue_kills, report.other_red_kills)
        report.delete()
        result = save_paper_result(season, report.blue, report.red, report.other_winner, *kills, fixture=fixture)
        note(season, user, f"Settled a dispute with the score that {report.opponent} gave: {other_sentence(report)}.")
    return result


def other_sentence(report: Report) -> str:
    return verdict(report.blue, report.red, report.other_winner, report.other_blue_kills, report.other_red_kills)


def report_sentence(report: Report) -> str:
    return verdict(report.blue, report.red, report.winner, report.blue_kills, report.red_kills)


def _answering(user: User, season: Season) -> AbstractContextManager[None]:
    """An organiser's answer is an act that can be taken back."""
    return acting(user, season) if is_organiser(user, season.league) else changing(season)
