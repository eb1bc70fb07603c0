from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.models import User
from core import rate_limits
from events.live import TOPICS, room_topic
from events.queries.rounds import Room
from events.queries.screen import bracket_pages, pages
from events.services import attendance, rounds
from leagues.services import next_season, reports, withdrawals
from paperworlds.services.account_deletion import delete_account
from paperworlds.services.idle_guests import purge_idle_guests
from teams.services.shop import buy
from tests.leagues.club import refused

JOIN = {"do": "join", "roster": "marines"}


def press(client, club, do, **fields):
    return client.post(f"/leagues/{club.league.pk}/desk/event/", {"do": do, **fields}, follow=True)


def finish_round(club):
    for _, game in club.room.unfinished:
        club.beat(*sorted(entry.name for entry in game.sides()))


@pytest.fixture
def pass_minutes(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return lambda minutes: now.insert(0, now[0] + timedelta(minutes=minutes))


def test_sixty_four_phones_behind_one_address_all_join_and_are_seated(evening, browse, settings):
    club = evening()
    settings.RATE_LIMITS = True
    rate_limits._limiter.cache_clear()
    try:
        for number in range(64):
            assert browse().post(club.page, JOIN | {"name": f"Team {number}"}).status_code == 302
    finally:
        rate_limits._limiter.cache_clear()
    club.next_round()
    assert list(club.tables()) == list(range(1, 33))
    screen = browse().get(f"/leagues/{club.league.pk}/screen/").context
    assert [len(page) for page in screen["pairing_pages"] + screen["table_pages"]] == [16] * 6


def test_a_guest_joins_once_and_keeps_the_team_by_signing_up_or_in(evening, browse, opponent):
    club = evening()
    first, second = browse(), browse()
    for phone, name in ((first, "A"), (first, "Again"), (second, "B")):
        phone.post(club.page, JOIN | {"name": name})
    first.post("/accounts/signup/", {"username": "otter", "password1": "paper and ink"})
    second.post("/accounts/login/", {"login": "opponent", "password": "paper and ink"})
    assert club.states() == {"A": "here", "B": "here"}
    assert (club.player("A").username, club.player("B")) == ("otter", opponent)
    assert second.get("/accounts/export/").json()["check_ins"] == [{"league": "Club night", "season": 1, "team": "B"}]
    assert club.season.log.get(text="Entered B.").by == opponent


def test_a_guest_who_signs_in_beside_an_absent_team_of_theirs_still_sees_their_table(evening, browse, opponent):
    club, phone = evening("A"), browse()
    club.join("Entered beforehand", opponent)
    phone.post(club.page, JOIN | {"name": "B"})
    club.next_round()
    phone.post("/accounts/login/", {"login": "opponent", "password": "paper and ink"})
    assert "table 1, against A" in phone.get(club.page).text


def test_a_name_that_is_taken_is_refused_on_the_form(evening, browse):
    club = evening("A")
    assert "already has a team called" in browse().post(club.page, JOIN | {"name": "a"}).text
    assert club.states() == {"A": "here"}


@pytest.mark.parametrize(("given", "kept"), [("Europe/London", "Europe/London"), ("Nowhere", "UTC")])
def test_the_page_founds_a_reviewed_swiss_in_the_browsers_time_zone(browse, owner, given, kept):
    page = browse(owner)
    form = page.get("/leagues/new/event/").context["form"]
    untouched = {field.name: field.value() for field in form if field.value() is not None}
    page.post("/leagues/new/event/", untouched | {"time_zone": given})
    league = owner.organised_leagues.get()
    assert (league.time_zone, league.event.round_minutes) == (kept, 40)
    assert (league.season.format, league.season.review_pairings) == ("swiss", True)


def test_guests_join_only_events(club, browse):
    club = club()
    assert browse().post(f"/leagues/{club.league.pk}/event/", JOIN | {"name": "A"}).status_code == 404
    with refused("not_an_event"):
        attendance.join(User.objects.create_user("Guest 1", is_guest=True), club.season, name="A")


def test_a_private_event_opens_only_to_its_code(evening, browse):
    club = evening(public=False)
    key, screen, phone = club.league.invitation, f"/leagues/{club.league.pk}/screen/", browse()
    assert [phone.get(page).status_code for page in (club.page, screen)] == [404, 404]
    assert f"/leagues/join/{key}/event/" in phone.get(screen, {"invitation": key}).text
    assert f'data-topics="room:{club.league.pk}-{key}"' in phone.get(screen, {"invitation": key}).text
    topics = (room_topic(club.league, given).removeprefix("room:") for given in (key, "wrong"))
    assert [TOPICS[0].may_watch(AnonymousUser(), topic) for topic in topics] == [True, False]
    assert phone.post(f"/leagues/join/{key}/event/", JOIN | {"name": "A"}).url == club.page
    assert all(key not in phone.get(page).text for page in (club.page, screen, f"/api/v1{club.page}"))


def test_whoever_has_not_checked_in_sits_out_until_they_do(evening, browse):
    club = evening("ABCD")
    club.join("E")
    club.next_round()
    assert (club.states()["E"], set("".join(club.tables().values()))) == ("expected", set("ABCD"))
    browse(club.player("E")).post(f"{club.page}act/", {"do": "check_in"})
    finish_round(club)
    club.next_round()
    assert set("".join(club.tables().values())) == set("ABCDE")


def test_checking_in_is_no_way_round_approval(evening):
    club = evening("A", approve_entries=True)
    with refused("needs_approval"):
        attendance.check_in(club.player("A"), club.season, [club["A"]])
    attendance.check_in(club.organiser, club.season, [club["A"]])
    assert club.states() == {"A": "here"}


def test_a_start_with_too_few_changes_nothing(evening):
    club = evening("AB")
    attendance.check_out(club.organiser, club.season, club["B"])
    with refused("bad_field"):
        club.next_round()
    assert club["B"].active


def test_a_small_turnout_plays_as_many_rounds_as_it_can(evening):
    club = evening("ABCD", swiss_rounds=5)
    club.next_round()
    assert club.season.rounds.count() == 3


def test_the_start_is_one_act_that_can_be_taken_back(evening):
    club = evening("AB")
    club.join("C")
    club.next_round()
    club.take_back()
    assert (club.season.stage, club.room.clock, club["C"].active) == ("entries", None, True)
    assert club.states() == {"A": "here", "B": "here", "C": "expected"}


def test_a_stale_page_cannot_start_another_round(evening):
    club = evening("ABCD")
    club.next_round()
    for _ in range(2):
        with refused("not_next"):
            rounds.start_round(club.organiser, club.season, 1)
        finish_round(club)
    assert club.to_play() == []


def test_the_clock_pauses_and_takes_extra_time(evening, pass_minutes):
    club = evening("AB", round_minutes=30)
    club.next_round()

    def minutes_after(passed, **change):
        pass_minutes(passed)
        rounds.change_clock(club.organiser, club.season, **change)
        return club.room.clock.seconds_left / 60

    assert minutes_after(10, paused=True) == 20
    assert minutes_after(7, paused=True) == 20
    assert minutes_after(7, paused=False) == 20
    assert minutes_after(2, add_minutes=5) == 23
    assert minutes_after(26) == -3
    assert minutes_after(0, add_minutes=5) == 5


def test_latecomers_play_the_bye_and_each_other_and_no_table_moves(evening):
    club = evening("ABC")
    club.next_round()
    before = club.tables()
    for name in "XYZ":
        club.arrive(name)
    rounds.seat_latecomers(club.organiser, club.season)
    assert club.tables() == {1: before[1], 2: before[None] + "X", 3: "YZ"}
    assert set(club.points().values()) == {0}
    with refused("nobody_to_seat"):
        rounds.seat_latecomers(club.organiser, club.season)
    club.take_back()
    assert club.tables() == before


def test_a_drop_forfeits_its_game_and_moves_no_other_table(evening, browse):
    club, desk = evening("ABCD"), browse(User.objects.get(username="owner"))
    club.next_round()
    before = club.tables()
    press(desk, club, "drop", entry=club["A"].pk)
    assert (club.tables(), [seat.table for seat in club.room.unfinished]) == (before, [2])
    assert "You beat A by forfeit" in browse(club.player(before[1][1])).get(club.page).text
    assert "You have left" in browse(club.player("A")).get(club.page).text
    press(desk, club, "reinstate", entry=club["A"].pk)
    assert len(club.room.unfinished) == 2


def test_a_page_about_one_game_is_told_only_of_another(evening, browse):
    club = evening("ABCD")
    club.next_round()
    phone, first = browse(club.player("A")), {"besides": club.room.seat_of(club["A"]).fixture.pk}
    assert "table 1" in phone.get(f"{club.page}next-game/").text
    assert "against" not in phone.get(f"{club.page}next-game/", first).text
    finish_round(club)
    club.next_round()
    assert "against B" in phone.get(f"{club.page}next-game/", first).text


def test_the_status_sheet_shows_its_rounds_countdown_until_its_game_is_over(evening, browse):
    club = evening("ABCD")
    club.next_round()
    phone, game = browse(club.player("A")), club.room.seat_of(club["A"]).fixture
    assert 'role="timer"' in phone.post(f"/at-the-table/fixtures/{game.pk}/", follow=True).text
    rounds.change_clock(club.organiser, club.season, paused=True)
    assert "data-paused" in phone.get(f"{club.page}next-game/", {"besides": game.pk}).text
    finish_round(club)
    club.next_round()
    assert 'role="timer"' not in phone.get(f"{club.page}next-game/", {"besides": game.pk}).text


def test_a_player_with_no_weapons_is_told_to_shop_before_the_start(evening, browse):
    club = evening("A")
    phone = browse(club.player("A"))
    assert "no weapons yet" in phone.get(club.page).text
    buy(club.player("A"), club["A"].team, "rifle")
    assert "no weapons yet" not in phone.get(club.page).text


def test_a_correction_does_not_move_players_who_are_at_their_tables(evening):
    club = evening("ABCDEFGH")
    club.next_round()
    finish_round(club)
    club.next_round()
    before, result = club.tables(), club.season.circuit.results.first()
    club.correct(result, winner="red")
    assert club.tables() == before
    assert club.room.clock


def test_confirming_all_leaves_a_report_that_has_been_disputed_since(evening, browse):
    club = evening("ABCD")
    club.next_round()
    games = [seat.fixture for seat in club.room.unfinished]
    made = [reports.report_result(game.blue.team.owner, club.season, *game.sides(), "blue") for game in games]
    reports.reject_report(games[1].red.team.owner, made[1])
    desk = browse(club.organiser)
    press(desk, club, "confirm", report=[report.pk for report in made])
    assert [seat.fixture for seat in club.room.unfinished] == games[1:]
    for _ in range(2):
        page = press(desk, club, "result", fixture=games[1].pk, winner="red")
    assert "no longer waiting for a result" in page.text
    assert club.season.circuit.results.count() == 2


def test_a_tie_that_is_ready_early_takes_a_table_that_is_free(evening):
    club = evening("ABCDEFGH", format="knockout")
    club.next_round()
    for _, game in club.room.seatings[2:]:
        club.beat(game.blue.name, game.red.name)
    room = club.room
    assert [seat.table for seat in room.unfinished] == [1, 2]
    assert room.seat_of(room.seatings[2].fixture.blue).table == 3


def test_the_screen_shows_every_tie_of_a_large_bracket_once(club):
    club = club([f"T{number}" for number in range(32)], format="knockout", start=True)
    shown = bracket_pages(Room(club.season), 4)
    assert [[len(column.ties) for column in page] for page in shown] == [[8, 4, 2, 1]] * 2
    assert [tie.seating.table for page in shown for tie in page[0].ties] == list(range(1, 17))


@pytest.mark.parametrize(("rows", "sizes"), [(0, []), (10, [10]), (16, [16]), (17, [9, 8]), (33, [11, 11, 11])])
def test_pages_are_few_and_even(rows, sizes):
    assert [len(page) for page in pages(range(rows))] == sizes


@pytest.mark.parametrize("format", ["open", "round_robin", "knockout"])
def test_both_pages_follow_any_format_to_its_end(evening, browse, format):
    club = evening("ABC", game="paperfield", format=format)
    visitors = [browse(user) for user in (club.organiser, club.player("C"))]
    while True:
        assert visitors[0].get(f"/leagues/{club.league.pk}/screen/").status_code == 200
        assert [visitor.get(club.page).status_code for visitor in visitors] == [200, 200]
        if club.room.next_round:
            club.next_round()
        elif club.room.unfinished:
            finish_round(club)
        else:
            break
    assert club.season.finished or format == "open"


def test_the_next_season_is_another_evening_with_a_fresh_check_in(evening):
    club = evening("AB")
    club.next_round()
    finish_round(club)
    next_season.open_next_season(club.organiser, club.league, "carry")
    assert club.states() == {"A": "expected", "B": "expected"}


def test_an_events_guests_are_not_purged_and_never_inherit_it(evening):
    club = evening("AB")
    club.next_round()
    delete_account(club.organiser, "paper and ink")
    assert (club.season.finished, club.league.organisers.count()) == (True, 0)
    User.objects.update(date_joined=timezone.now() - timedelta(days=400))
    purge_idle_guests()
    assert club.player("A").is_guest


def test_a_removal_that_is_taken_back_keeps_the_check_in(evening):
    club = evening("AB")
    withdrawals.withdraw(club.organiser, club["A"])
    club.take_back()
    assert club.states()["A"] == "here"


def test_the_api_runs_an_event(api, owner, opponent, outsider):
    desk = api(owner)
    assert desk.post("/api/v1/events/", {"name": "Night", "game": "arena", "round_minutes": 1}).status_code == 400
    made = desk.post("/api/v1/events/", {"name": "Night", "game": "arena"}).json()
    league = f"/api/v1/leagues/{made['id']}/"
    event = f"{league}event/"
    assert desk.patch(event, {"round_minutes": 20}).json()["round_minutes"] == 20
    api(opponent).post(f"{event}join/", {"name": "A"})
    paper = [desk.post(f"{league}kept-teams/", {"name": name}).json()["id"] for name in "BC"]
    assert api(opponent).post(f"{event}check-ins/", {"entries": paper}).status_code == 403
    desk.post(f"{event}check-ins/", {"entries": paper})
    started = desk.post(f"{event}start-round/", {"round": made["next_round"]}).json()
    assert [table["table"] for table in started["tables"]] == [1, None]
    assert 19 * 60 < started["clock"]["seconds_left"] <= 20 * 60
    assert desk.post(f"{event}clock/", {"paused": True}).json()["clock"]["paused"]
    api(outsider).post(f"{event}join/", {"name": "Late"})
    assert [table["table"] for table in desk.post(f"{event}seat-latecomers/").json()["tables"]] == [1, 2]
