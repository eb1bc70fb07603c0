"""Adding and retiring an Arena roster."""

import pytest
from django.urls import reverse

from core.refusals import Refusal
from games.balance import contests_for
from games.rules.gear import GearTables
from games.rules.registry import rulebook
from games.tables.current import current_rows, current_tables, printed_rows
from games.tables.editing import apply_edits, restore_printed_tables
from games.tables.history import revert, revisions
from leagues.services import entries, seasons
from leagues.sheets.exports import standings
from leagues.sheets.teams import import_teams
from matches.services.challenges import play_now
from matches.services.quick_play import play_computer
from teams.services.create import create_team
from tests.leagues.club import Club
from tests.support.matches import seen_by_mover, start_match
from tests.workbench.grid import fill_in
from workbench.models import Draft
from workbench.queries.drafts import overtaken
from workbench.services.drafts import publish, start_draft

TABLES = "/api/v1/games/arena/tables/"


@pytest.fixture
def roster(admin_user):
    """`roster("zombies", retired=True)` publishes that at once."""
    return lambda slug, **cells: apply_edits(admin_user, "arena", {"rosters": {slug: cells}})


def offered():
    return [each.slug for each in GearTables.of(current_tables("arena")).rosters_on_offer]


def hit_points(slug):
    return [counter.hp for counter in GearTables.of(current_tables("arena")).roster(slug).counters]


def test_a_roster_is_added_as_a_copy_with_changes_and_then_plays(staff, owner, zombies):
    edits = {"rosters": {"robots": {"name": "Robots", "copy_of": "zombies"}}, "counters": {"robots-3": {"hp": 77}}}
    assert staff.patch(TABLES, {"edits": edits}).status_code == 200
    wanted = hit_points("zombies")
    wanted[2] = 77
    pieces = seen_by_mover(start_match(create_team(owner, "Clank", "arena", "robots"), zombies))["scenery"]["pieces"]
    blue = [(piece["name"], piece["hp"]) for piece in pieces.values() if piece["side"] == "blue"]
    assert blue == [(f"Robots {number}", hp) for number, hp in enumerate(wanted, start=1)]


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ({"rosters": {"robots": {"name": "marines"}}}, "Another roster has this name"),
        ({"rosters": {"robots": {"name": 7}}}, "must be text"),
        ({"rosters": {"Ro bots": {"name": "Robots"}}}, "small letters"),
        ({"rosters": {"robots": {"name": "Robots", "copy_of": ["marines"]}}}, "roster to copy"),
        ({"rosters": {"robots": {"name": "Robots"}}, "counters": {"robots-1": {"hp": 0}}}, "from 1 to 999"),
        ({"rosters": {"robots": {"name": "Robots"}}, "counters": {"robots-7": {"hp": 1}}}, "no such row"),
        ({"counters": {"robots-1": {"hp": 1}}}, "no such row"),
        ({"rosters": {f"r{n}": {"name": f"R{n}"} for n in range(19)}}, "20 rosters at most"),
        ({"rosters": {"marines": {"retired": True}, "zombies": {"retired": True}}}, "last one on offer"),
    ],
)
def test_nonsense_is_refused_and_saves_nothing(staff, edits, why):
    answer = staff.patch(TABLES, {"edits": edits})
    assert answer.status_code == 400
    assert why in answer.json()["detail"]
    assert current_rows("arena") == printed_rows("arena")


def test_a_roster_is_drafted_in_the_grid_and_its_counters_are_edited_before_publishing(admin_client, admin_user):
    url = reverse("workbench:tables", args=["arena"])
    typed = {"rosters._new.name": "Robots", "rosters._new.copy_of": "zombies"}
    assert "Robots 6" in admin_client.post(url, fill_in(admin_client, url) | typed, follow=True).text
    url = reverse("workbench:edit_draft", args=[Draft.objects.get().pk])
    admin_client.post(url, fill_in(admin_client, url) | {"counters.robots-1.hp": 50})
    assert offered() == ["marines", "zombies"]
    publish(admin_user, Draft.objects.get())
    assert hit_points("robots") == [50, *hit_points("zombies")[1:]]


def counter_names(slug):
    return [counter.name for counter in GearTables.of(current_tables("arena")).roster(slug).counters]


def test_a_drafted_rosters_counters_follow_its_name_unless_they_have_their_own(admin_client, admin_user):
    draft = start_draft(admin_user, "arena", "", {"rosters": {"robots": {"name": "Robots"}}})
    url = reverse("workbench:edit_draft", args=[draft.pk])
    for typed in (
        {"rosters.robots.name": "Mechs", "counters.robots-2.name": "Sprocket"},
        {"rosters.robots.name": "Droids"},
    ):
        admin_client.post(url, fill_in(admin_client, url) | typed)
    publish(admin_user, draft)
    assert counter_names("robots") == ["Droids 1", "Sprocket", "Droids 3", "Droids 4", "Droids 5", "Droids 6"]


def test_a_published_rosters_counters_follow_its_name_and_printed_ones_keep_theirs(roster):
    printed = counter_names("marines")
    roster("robots", name="Robots")
    roster("robots", name="Droids")
    roster("marines", name="Sailors")
    assert counter_names("robots") == [f"Droids {number}" for number in range(1, 7)]
    assert counter_names("marines") == printed


def test_rubbing_out_a_drafted_rosters_name_drops_its_counters_too(admin_client, admin_user):
    draft = start_draft(admin_user, "arena", "", {"rosters": {"robots": {"name": "Robots"}}})
    url = reverse("workbench:edit_draft", args=[draft.pk])
    admin_client.post(url, fill_in(admin_client, url) | {"rosters.robots.name": ""})
    assert Draft.objects.get().edits == {}


def test_a_draft_from_before_rosters_could_retire_still_opens(admin_user, roster):
    draft = start_draft(admin_user, "arena", "", {"rosters": {"marines": {"name": "Sailors"}}})
    draft.seen = {"rosters": {"marines": {"name": "Marines"}}}
    roster("marines", name="Soldiers")
    assert [change.changed for change in overtaken(draft)] == [{"name": "Soldiers"}]


def test_a_roster_is_added_in_the_admin(admin_client):
    form = {"slug": "robots", "name": "Robots", "copy_of": "zombies"}
    assert admin_client.post(reverse("admin:games_roster_add"), form).status_code == 302
    assert hit_points("robots") == hit_points("zombies") != hit_points("marines")


def test_reverting_or_restoring_retires_an_added_roster(admin_user, roster):
    roster("robots", name="Robots")
    added = next(revision for revision in revisions("arena") if revision.change.row == "robots")
    revert(admin_user, "arena", "rosters", added.id)
    assert offered() == ["marines", "zombies"]
    roster("robots", retired=False)
    roster("marines", retired=True)
    restore_printed_tables("arena", admin_user)
    assert (offered(), len(hit_points("robots"))) == (["marines", "zombies"], 6)


def test_a_retired_roster_stays_with_its_teams(client, roster, marines, zombies):
    roster("marines", retired=True)
    assert start_match(marines, zombies).status == "live"
    printed = reverse("games:print", args=["arena"])
    assert "marines-1.svg" in client.get(printed, {"team": marines.pk}).text
    assert "marines-1.svg" not in client.get(printed).text


def test_a_retired_roster_is_not_given_to_new_teams_or_the_lab(client, roster, owner):
    roster("marines", retired=True)
    with pytest.raises(Refusal, match="must be one of: zombies"):
        create_team(owner, "Late", "arena", "marines")
    client.force_login(owner)
    assert "arena:marines" not in client.get(reverse("teams:new")).text
    assert {seat.team.roster for seat in play_now(owner, "arena", "computer", "easy").seats.all()} == {"zombies"}
    contests = contests_for("arena", current_tables("arena"), {}, rulebook("arena").boards[0].layout)
    assert {bout.setup["blue"][0]["roster"] for each in contests.values() for bout in each.bouts} == {"zombies"}


def test_a_league_keeps_a_retired_roster_for_its_own_teams_alone(roster, owner):
    club = Club(owner, "AB")
    roster("marines", retired=True)
    with pytest.raises(Refusal, match="Write Zombies"):
        import_teams(owner, club.season, b"name,roster\nC,Marines\n")
    import_teams(owner, club.season, b"name,roster\nA,Marines\nC,\n")
    assert sorted(row[-1] for row in standings(club.season)[0].rows) == ["Marines", "Marines", "Zombies"]
    seasons.end_stage(owner, club.season)
    seasons.open_next_season(owner, club.league, "reset")
    assert (club.season.number, club["A"].team.roster) == (2, "marines")


def test_a_league_with_pinned_tables_keeps_its_own_rosters(roster, owner):
    club = Club(owner, pin_tables=True)
    roster("robots", name="Robots")
    roster("zombies", retired=True)
    assert entries.add_team(owner, club.season, "A", "zombies").team.roster == "zombies"
    with pytest.raises(Refusal, match="must be one of: marines, zombies"):
        entries.add_team(owner, club.season, "B", "robots")
    friendly = play_computer(owner, club.join("C", owner, roster="marines").team, "easy")
    assert friendly.seat("red").team.roster == "robots"
