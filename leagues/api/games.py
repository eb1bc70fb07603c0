"""Rounds, fixtures, results and reports."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.validation import validated
from leagues.access import find_in, is_organiser, plays_for
from leagues.api.base import LeagueView, listing, no_content
from leagues.api.serializers import answers, bodies
from leagues.models import Report, Round
from leagues.queries.results import with_names
from leagues.services import corrections, deadlines, online, reports, results, round_boards
from teams.models import Result
from teams.services.corrections import Amendment


class GameView(LeagueView):
    def with_opponents(self, body: dict[str, Any]) -> dict[str, Any]:
        return body | {side: self.entry(body[side]) for side in ("blue", "red")}

    def results(self) -> QuerySet[Result]:
        return with_names(Result.objects.filter(circuit__season__league=self.league)).select_related("fixture__round")

    def recorded(self, result: Result) -> Response:
        return Response(answers.LeagueResultSerializer(self.results().get(pk=result.pk)).data, status=201)

    def report(self, pk: int) -> Report:
        return find_in(Report.objects.filter(season__league=self.league), pk)


class Rounds(LeagueView):
    @listing(answers.RoundSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(answers.RoundSerializer, self.season.rounds.all())


class Deadline(LeagueView):
    @extend_schema(request=bodies.DeadlineSerializer, responses=answers.RoundSerializer)
    def post(self, request: Request, pk: int, round: int) -> Response:
        found = find_in(Round.objects.filter(season__league=self.league), round)
        body = self.body(bodies.DeadlineSerializer)
        return self.act(
            lambda: deadlines.set_deadline(self.user, found, **body),
            lambda _: Response(answers.RoundSerializer(Round.objects.get(pk=round)).data),
        )


class RoundBoard(LeagueView):
    @extend_schema(request=bodies.RoundBoardSerializer, responses=answers.RoundSerializer)
    def post(self, request: Request, pk: int, round: int) -> Response:
        """The map or field of the round's games that have not begun."""
        found = find_in(Round.objects.filter(season__league=self.league), round)
        board = self.body(bodies.RoundBoardSerializer)["board"] or ""
        return self.act(
            lambda: round_boards.set_board(self.user, found, board),
            lambda _: Response(answers.RoundSerializer(Round.objects.get(pk=round)).data),
        )


class Fixtures(LeagueView):
    @listing(answers.FixtureSerializer, OpenApiParameter("unplayed", bool))
    def get(self, request: Request, pk: int) -> Response:
        fixtures = self.season.fixtures.for_display()
        unplayed = request.query_params.get("unplayed") == "true"
        return self.paged(answers.FixtureSerializer, fixtures.unplayed() if unplayed else fixtures)


class Play(LeagueView):
    players_write = True

    @extend_schema(request=None, responses=answers.LeagueMatchSerializer)
    def post(self, request: Request, pk: int, fixture: int) -> Response:
        """The fixture's match, made on the first call. For its two players and the organisers."""
        return Response(answers.LeagueMatchSerializer(online.play_fixture(self.user, self.fixture(fixture))).data)


class Challenges(GameView):
    players_write = True

    @extend_schema(request=bodies.OpponentsSerializer, responses=answers.LeagueMatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A league match in an open season. The colours swap if `blue` has had Blue more often in this pairing."""
        body = self.with_opponents(validated(bodies.OpponentsSerializer, request))
        match = online.challenge(self.user, self.season, body["blue"], body["red"])
        return Response(answers.LeagueMatchSerializer(match).data)


class Forfeit(GameView):
    @extend_schema(request=bodies.ForfeitSerializer, responses={201: answers.LeagueResultSerializer})
    def post(self, request: Request, pk: int, fixture: int) -> Response:
        found, body = self.fixture(fixture), self.body(bodies.ForfeitSerializer)
        return self.act(lambda: results.forfeit(self.user, found, **body), self.recorded)


class CallOff(LeagueView):
    @extend_schema(request=bodies.ReasonSerializer, responses={204: None})
    def post(self, request: Request, pk: int, fixture: int) -> Response:
        found, body = self.fixture(fixture), self.body(bodies.ReasonSerializer)
        return self.act(lambda: results.call_off_fixture(self.user, found, **body), no_content)


class Results(GameView):
    @listing(answers.LeagueResultSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """In the order they were settled."""
        return self.paged(answers.LeagueResultSerializer, self.results().filter(circuit=self.season.circuit_id))

    @extend_schema(request=bodies.PaperResultSerializer, responses={201: answers.LeagueResultSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Enter a paper game. Once there are rounds, it fills the pair's earliest unplayed fixture."""
        body = self.with_opponents(self.body(bodies.PaperResultSerializer))
        return self.act(lambda: results.record_paper_result(self.user, self.season, **body), self.recorded)


class Correct(LeagueView):
    @extend_schema(request=bodies.CorrectionSerializer, responses=answers.EffectSerializer)
    def post(self, request: Request, pk: int, result: int) -> Response:
        """Correct or void a result of any season, replaying every later transfer."""
        found = find_in(Result.objects.filter(circuit__season__league=self.league), result)
        body = validated(bodies.CorrectionSerializer, request)
        preview, reason, expect = body.pop("preview"), body.pop("reason"), body.pop("expect")
        season, amendment = self.league.seasons.get(circuit=found.circuit_id), Amendment(**body)
        act = corrections.preview if preview else corrections.correct
        effect = act(self.user, season, found, amendment, reason=reason, expect=expect)
        return Response(answers.EffectSerializer(effect).data)


class Reports(GameView):
    players_write = True

    @listing(answers.ReportSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The reason for a dispute is given only to the two players and the organisers."""
        waiting = list(self.season.reports.select_related("blue__team", "red__team"))
        if not is_organiser(request.user, self.league):
            for report in waiting:
                if not (plays_for(request.user, report.blue) or plays_for(request.user, report.red)):
                    report.dispute_reason = ""
        return self.paged(answers.ReportSerializer, waiting)

    @extend_schema(request=bodies.PaperGameSerializer, responses={201: answers.ReportSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Report a paper game that the caller's team played. It counts once confirmed."""
        body = self.with_opponents(validated(bodies.PaperGameSerializer, request))
        return Response(
            answers.ReportSerializer(reports.report_result(self.user, self.season, **body)).data, status=201
        )


class Confirm(GameView):
    players_write = True

    @extend_schema(request=bodies.ActSerializer, responses={201: answers.LeagueResultSerializer})
    def post(self, request: Request, pk: int, report: int) -> Response:
        found = self.report(report)
        return self.act(lambda: reports.confirm_report(self.user, found), self.recorded)


class Reject(GameView):
    players_write = True

    @extend_schema(request=bodies.ActSerializer, responses={204: None})
    def post(self, request: Request, pk: int, report: int) -> Response:
        """The reporter or an organiser deletes the report. The opponent marks it disputed."""
        found = self.report(report)
        return self.act(lambda: reports.reject_report(self.user, found), no_content)


class Dispute(GameView):
    players_write = True

    @extend_schema(request=bodies.DisputeSerializer, responses=answers.ReportSerializer)
    def post(self, request: Request, pk: int, report: int) -> Response:
        """The reporter's opponent says what is wrong, and may give the score that they hold to be right."""
        found = self.report(report)
        reports.dispute_report(self.user, found, **validated(bodies.DisputeSerializer, request))
        return Response(answers.ReportSerializer(found).data)


class AcceptDispute(GameView):
    players_write = True

    @extend_schema(request=bodies.ActSerializer, responses={201: answers.LeagueResultSerializer})
    def post(self, request: Request, pk: int, report: int) -> Response:
        """An organiser, or the reporter, records the score that the dispute gave."""
        found = self.report(report)
        return self.act(lambda: reports.accept_dispute(self.user, found), self.recorded)
