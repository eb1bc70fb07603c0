"""What derives from a season's results."""

from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import LeagueView, WidePagination, listing
from leagues.api.serializers import answers
from leagues.queries import statistics
from leagues.queries.bracket import through, ties
from leagues.queries.holdups import holdups
from leagues.queries.standings import Standings


class WholeSeasonView(LeagueView):
    pagination_class = WidePagination


class StandingsView(WholeSeasonView):
    @listing(answers.StandingSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The table, in order. `decided_by` is `points`, a tie-break, or null for teams that share a rank."""
        return self.paged(answers.StandingSerializer, Standings(self.season).rows)


class CrossTable(WholeSeasonView):
    @listing(answers.CrossRowSerializer)
    def get(self, request: Request, pk: int) -> Response:
        standings = Standings(self.season)
        rows = [
            {
                "entry": standings.entries[entry],
                "against": {other: "".join(game.mark for game in games) for other, games in opponents.items()},
            }
            for entry, opponents in statistics.meetings(standings, standings.rows).items()
        ]
        return self.paged(answers.CrossRowSerializer, rows)


class Ratings(WholeSeasonView):
    @listing(answers.RatingSerializer)
    def get(self, request: Request, pk: int) -> Response:
        standings = Standings(self.season)
        rows = [
            rating._asdict() | {"entry": standings.entries[rating.entry]} for rating in statistics.ratings(standings)
        ]
        return self.paged(answers.RatingSerializer, rows)


class Money(WholeSeasonView):
    @listing(answers.MoneyHistorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        standings = Standings(self.season)
        history = statistics.money_to_date(standings)
        rows = [{"entry": standings.entries[pk], "balances": balances} for pk, balances in history.items()]
        return self.paged(answers.MoneyHistorySerializer, rows)


class Bracket(WholeSeasonView):
    @listing(answers.TieSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Every knockout tie, round by round from the top of the bracket."""
        rows = [
            {"round": round.name, "games": legs, "through": through(legs).entry}
            for round, round_ties in ties(self.season).items()
            for legs in round_ties
        ]
        return self.paged(answers.TieSerializer, rows)


class Holdups(WholeSeasonView):
    @listing(answers.HoldupSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Who the current round, and any overdue one, is waiting for."""
        return self.paged(answers.HoldupSerializer, holdups(self.season))
