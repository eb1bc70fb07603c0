"""A sheet as its page and the API show it."""

import msgspec

from games.queries.options import summarise_options
from games.rules.basics import SIDES, Json
from leagues.access import Visitor, is_organiser, plays_for
from leagues.models import Report
from tabletop.access import sides_of
from tabletop.models import Sheet, Tap
from tabletop.queries.rules import Opened
from tabletop.queries.sheets import may_call_off, own_fixture, why_closed


def outline(sheet: Sheet) -> Json:
    return {
        "id": sheet.code,
        "url": sheet.get_absolute_url(),
        "game": sheet.game,
        "names": {side: sheet.name(side) for side in SIDES},
        "created_at": sheet.created_at,
    }


def describe(sheet: Sheet, user: Visitor, since: int = 0) -> Json:
    """The log holds only the lines after `since`."""
    opened, closed = Opened(sheet), why_closed(sheet)
    rules, state = opened.rules, opened.state
    # A tap may have been saved since the sheet was read, and must wait for the state that goes with it.
    lines = sheet.taps.filter(seq__gt=since, seq__lte=sheet.seq).defer("state_before")
    board = {opened.book.board_word: opened.book.boards[0].slug}
    shown = outline(sheet) | {
        "seq": sheet.seq,
        "you": sides_of(user, sheet),
        "terms": summarise_options(sheet.game, board | opened.options),
        "scenery": rules.scenery() | {"crests": _crests(sheet)},
        "round": state.round,
        "position": rules.view(state),
        "kills": rules.game.tally(state).kills,
        "outcome": state.outcome,
        "on_scores": None if state.outcome else rules.outcome_on_scores(state).winner,
        "gear": None if opened.begun or closed else _gear(opened),
        "closed": closed,
        "league": _league(sheet, user),
        "log": [_line(tap) for tap in lines],
    }
    return msgspec.to_builtins(shown)


def _crests(sheet: Sheet) -> dict[str, str]:
    """Only a league's sheet has teams."""
    return {side: team.crest.url for side, team in zip(SIDES, (sheet.blue, sheet.red), strict=True) if team}


def _line(tap: Tap) -> Json:
    return {
        "seq": tap.seq,
        "key": tap.key,
        "kind": tap.kind,
        "events": tap.events,
        "struck": tap.struck,
        "strikes": tap.action.get("key"),
    }


def _gear(opened: Opened) -> Json | None:
    gear = opened.gear
    if gear is None:
        return None
    return {
        side: {
            "summary": gear.summary(side),
            "offers": [{"weapon": weapon.slug, "note": note} for weapon, note in gear.offers(side).items()],
        }
        for side in SIDES
    }


def _league(sheet: Sheet, user: Visitor) -> Json | None:
    if sheet.season is None:
        return None
    league, fixture = sheet.season.league, own_fixture(sheet)
    report = getattr(fixture, "report", None) if fixture and fixture.unplayed else None
    return {
        "id": league.pk,
        "fixture": fixture and fixture.pk,
        "result": fixture and fixture.result_id,
        "may_call_off": may_call_off(sheet),
        "report": report and _report(report, user, is_organiser(user, league)),
    }


def _report(report: Report, user: Visitor, organiser: bool) -> Json:
    """With the teams' names for its sides, since a report from the fixture's page may have swapped the colours."""
    winner = {"blue": report.blue, "red": report.red}.get(report.winner)
    kills = [report.blue_kills, report.red_kills]
    first, second = reversed(kills) if report.winner == "red" else kills
    verdict = f"a win for {winner}" if winner else "a draw"
    yours = plays_for(user, report.reporter)
    return {
        "id": report.pk,
        "text": f"{report.reporter} reports {verdict}, with kills at {first}–{second}.",
        "opponent": report.opponent.name,
        "disputed": report.disputed,
        "yours": yours,
        "may_confirm": organiser or plays_for(user, report.opponent),
        "may_dispute": not (organiser or yours or report.disputed),
    }
