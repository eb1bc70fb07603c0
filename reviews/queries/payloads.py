"""A review as the API and the page give it."""

from typing import Any

from games.rules.basics import SIDES, Json, to_json
from games.rules.protocol import Game
from matches.models import Match
from matches.queries.dressing import dressed
from matches.queries.setup_cache import cached_setup
from reviews.maths.analysis import PLACES, cost_of
from reviews.maths.findings import Findings, TurningPoint
from reviews.models import Review
from reviews.queries import wording
from reviews.queries.lines import line_of


def describe_progress(review: Review | None) -> Json:
    queue = Review.objects.filter(status__in=Review.UNDER_WAY)
    if review and review.status == Review.Status.WORKING:
        return {"status": review.status, "progress": review.percent / 100, "ahead": 0}
    return {"status": "waiting", "progress": 0, "ahead": (queue.filter(pk__lt=review.pk) if review else queue).count()}


def describe_review(match: Match, review: Review) -> Json:
    findings, game = review.read_findings(), cached_setup(match.code).game
    names = {side: seat.team.name for side, seat in zip(SIDES, match.seats.all(), strict=True)}
    swings, chances = findings.swings, findings.chances
    dice, decisions = sum(swing.dice for swing in swings), sum(swing.decision for swing in swings)
    ending = 0 if findings.ending is None else chances[-1] - chances[-2]
    totals = {"start": findings.chance, "dice": dice, "decisions": decisions, "ending": ending, "result": chances[-1]}
    return {
        "status": review.status,
        "teams": names,
        "since": findings.seq,
        "chances": chances,
        "swings": [
            {"seq": one.seq, "round": one.round, "side": one.side, "dice": one.dice, "decision": one.decision}
            for one in swings
        ],
        "totals": {name: round(total, PLACES) for name, total in totals.items()},
        "verdict": wording.verdict(names, dice, decisions) if swings else "The match ended before anyone had moved.",
        "turning_points": [_turning_point(match, game, names, findings, point) for point in findings.turning_points],
        "scenery": dressed(match.game, game.scenery(), match.seats.all()),
    }


def _turning_point(
    match: Match, game: Game[Any], names: wording.Names, findings: Findings, point: TurningPoint
) -> Json:
    forecaster, state, swing = match.rulebook.forecaster, game.load(point.state), findings.swings[point.swing]
    assert forecaster
    before, cost = findings.chances[point.swing], cost_of(swing, point)
    same = sorted(map(to_json, point.played)) == sorted(map(to_json, point.expert))
    cost = 0 if same else cost
    return {
        "index": point.swing,
        "seq": point.seq,
        "round": swing.round,
        "side": swing.side,
        "cause": wording.cause_of(swing, cost),
        "heading": wording.heading(swing, cost),
        "story": wording.story(names, swing, before),
        "advice": wording.advice(swing, point.experts_chance, cost, same),
        "before": before,
        "after": swing.chance,
        "dice": swing.dice,
        "decision": swing.decision,
        "cost": cost,
        "position": game.view(state),
        "played": line_of(game, forecaster, state, point.played, point.faces),
        "expert": line_of(game, forecaster, state, point.expert, []) | {"chance": point.experts_chance, "same": same},
    }
