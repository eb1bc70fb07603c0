from datetime import timedelta

from django.utils import timezone

from leagues.jobs import follow_matches
from leagues.services import online
from leagues.services.deadlines import absentees
from matches.clocks import now_ms
from matches.jobs import enforce_clocks
from matches.models import Match
from matches.services.seating import ready


def test_a_game_that_starts_without_its_player_costs_nothing_and_is_no_way_out_of_the_fixture(club):
    league = club(format="round_robin", clock={"kind": "live", "minutes": 1})
    for name in "AB":
        league.join(name)
    league.start()
    for name in "AB":
        match = online.play_fixture(league.player(name), league.fixture("A", "B"))
        ready(league.player(name), match)
        match.seats.filter(side="blue").update(ready_at=timezone.now() - timedelta(hours=1))

    Match.objects.update(deadline_ms=now_ms() - 60_000)
    enforce_clocks()
    follow_matches()
    assert (Match.objects.get().status, league.money()) == ("cancelled", {"A": 350, "B": 350})
    assert (league.to_play(), absentees(league.fixture("A", "B"))) == (["A v B"], "blue")

    online.play_fixture(league.player("A"), league.fixture("A", "B"))
    assert absentees(league.fixture("A", "B")) is None
