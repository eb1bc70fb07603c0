"""A sheet with no league: opening it, two phones, repeats, undo, notes and gear."""

import pytest

from accounts.models import User
from accounts.services.guests import absorb
from core.caps import CAPS
from games.tables.editing import apply_edits
from paperworlds.queries.account_export import export_account
from paperworlds.services.account_deletion import delete_account
from tabletop.models import Sheet
from tests.tabletop.pad import Phone

SHOT = {"piece": "b1", "target": "r1", "gun": "pistol"}
NUL_PIECE = {"type": "break_off", "piece": "\0"}


@pytest.fixture
def phone(api, owner):
    return Phone.opening(api(owner), game="arena")


@pytest.fixture
def second(api, phone):
    """Signed out, with only the address."""
    return Phone(api(), phone.sheet)


def test_a_visitor_with_no_account_opens_a_sheet_which_follows_them_when_they_sign_in(browse, owner):
    client = browse()
    form = {"field": "the-road", "rules": "as_printed", "blue-name": "<b>x</b>"}
    page = client.post("/at-the-table/?game=paperfield", form, follow=True)
    assert page.context["page"]["sheet"]["scenery"]["round_limit"] is None
    assert b"<b>x</b>" not in page.content
    absorb(User.objects.get(is_guest=True), owner)
    assert [str(sheet) for sheet in owner.sheets.all()] == ["<b>x</b> v Red"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ({"game": "chess"}, "malformed"),
        ({"game": "arena", "options": {"mode": "tag"}}, "malformed"),
        ({"game": "arena", "red": {"roster": "elves"}}, "no_such_roster"),
        ({"game": "arena", "red": {"kit": "all"}}, "no_such_kit"),
        ({"game": "arena", "blue": {"name": "x" * 61}}, "bad_name"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(api, owner, body, code):
    assert api(owner).post("/api/v1/status-sheets/", body).json()["code"] == code
    assert not Sheet.objects.exists()


def test_a_game_without_a_sheet_is_not_offered(api, browse, owner, monkeypatch):
    for module in ("queries.rules", "services.sheets"):
        monkeypatch.setattr(f"tabletop.{module}.sheet_class", lambda game: game == "arena" or None)
    assert b"Paperfield" not in browse().get("/at-the-table/").content
    assert api(owner).post("/api/v1/status-sheets/", {"game": "paperfield"}).json()["code"] == "no_sheet"


def test_an_account_has_a_cap_and_only_its_owner_deletes_a_sheet(phone, api, owner, outsider, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(CAPS, "sheets", CAPS["sheets"]._replace(most=1))
    assert api(owner).post("/api/v1/status-sheets/", {"game": "arena"}).json()["code"] == "cap_reached"
    assert api(outsider).delete(phone.route).status_code == 403
    assert api(owner).delete(phone.route).status_code == 204
    code = Phone.opening(api(owner), game="arena").sheet["id"]
    api(owner).post("/at-the-table/delete/", {"sheet": code}, format="multipart")
    assert not Sheet.objects.exists()


def test_a_tap_sent_twice_counts_once(phone):
    for _ in range(2):
        assert phone.send("hurt", tap_key="one", target="r1", damage=4).status_code == 200
    assert phone.refusal("end", tap_key="one") == "key_reused"
    assert (phone.hp("r1"), phone.sheet["seq"]) == (21, 1)


def test_taps_kept_without_a_signal_all_count_even_if_they_are_alike(phone, second):
    second.tap("hurt", target="b1", damage=2)
    for _ in range(3):
        assert phone.send("hurt", target="r1", damage=4).status_code == 200
    assert (phone.hp("r1"), phone.hp("b1")) == (13, 23)


@pytest.mark.parametrize("action", [{"type": "end"}, {"type": "hurt", "target": "r1", "damage": 4}])
def test_what_both_phones_do_at_once_is_done_once_unless_it_is_meant_again(phone, second, action):
    kind, fields = action["type"], {key: value for key, value in action.items() if key != "type"}
    phone.tap(kind, **fields)
    assert second.refusal(kind, **fields) == "done_elsewhere"
    second.look()
    assert second.tap(kind, **fields)["seq"] == 2


def test_a_roll_meant_for_an_earlier_round_is_not_made(phone, second):
    phone.tap("end")
    assert second.refusal("shoot", **SHOT) == "stale"
    assert second.look()["seq"] == 1


def test_undo_gives_the_same_dice_again_and_the_other_phone_sees_the_roll(phone, second):
    def volley():
        return [phone.tap("break_off", piece=f"r{number}") for number in range(1, 7)]

    first = volley()
    for line in reversed(first):
        phone.tap("undo", key=line["key"])
    assert phone.hp("r1") == 25
    assert [line["events"] for line in volley()] == [line["events"] for line in first]
    struck = [line["events"] for line in second.look()["log"] if line["struck"]]
    assert struck == [line["events"] for line in first]


def faces(line, side=None):
    rolls = [roll for event in line["events"] for roll in event.get("rolls", ())]
    return [roll["face"] for roll in rolls if side in (None, roll["side"])]


def peek(phone, kind, **fields):
    line = phone.tap(kind, **fields)
    phone.tap("undo", key=line["key"])
    return line


def test_a_die_that_was_seen_and_undone_cannot_be_passed_to_another_counter(phone):
    Sheet.objects.update(secret="00")
    seen = {number: faces(peek(phone, "break_off", piece=f"b{number}")) for number in range(1, 7)}
    assert len(set(map(tuple, seen.values()))) > 1
    assert {number: faces(phone.tap("break_off", piece=f"b{number}")) for number in reversed(seen)} == seen


def test_another_target_or_the_other_order_of_a_fight_buys_no_second_roll(phone):
    Sheet.objects.update(secret="00")
    shots = {faces(peek(phone, "shoot", **SHOT | {"target": f"r{number}"}))[0] for number in range(1, 7)}
    assert len(shots) == 1
    for enemy in ("r1", "r2", "r3"):
        one, other = peek(phone, "fight", piece="b1", target=enemy), peek(phone, "fight", piece=enemy, target="b1")
        assert (faces(one, "blue"), faces(one, "red")) == (faces(other, "blue"), faces(other, "red"))


def test_a_roll_that_stands_is_followed_by_new_dice(phone):
    Sheet.objects.update(secret="00")
    in_one_round = {faces(phone.tap("break_off", piece="r1"))[0] for _ in range(4)}
    in_each_round = set()
    for _ in range(4):
        phone.tap("end")
        in_each_round.update(faces(peek(phone, "break_off", piece="b1")))
    assert len(in_one_round) > 1 and len(in_each_round) > 1


def test_paperfields_damage_die_is_the_same_whoever_fires_at_whatever(api, owner):
    phone = Phone.opening(api(owner), game="paperfield")
    # With these dice Blue has two shots.
    Sheet.objects.update(secret="0002")
    phone.tap("begin", first="blue")
    for die in ("construction", "movement", "firing"):
        phone.tap("roll", die=die)
    shots = [peek(phone, "shoot", piece=f"b{number}", target=f"r{number}") for number in range(1, 6)]
    assert len({faces(line)[0] for line in (*shots, peek(phone, "demolish", piece="b1", what="tent"))}) == 1


def test_undo_takes_back_only_the_step_that_it_names_and_only_if_it_is_last(phone, second):
    mine = phone.tap("hurt", target="r1", damage=1)
    theirs = second.tap("hurt", target="r1", damage=2)
    assert phone.refusal("undo", key=mine["key"]) == "not_last"
    phone.tap("undo", key=theirs["key"])
    assert second.refusal("undo", key=theirs["key"]) == "nothing_to_undo"
    assert phone.hp("r1") == 24


def test_an_ending_can_be_undone(phone):
    line = phone.tap("finish", winner="red")
    assert phone.refusal("end") == "game_over"
    phone.tap("undo", key=line["key"])
    assert (phone.sheet["outcome"], Sheet.objects.get().winner) == (None, "")


def test_the_dice_secret_is_never_shown(phone, browse, owner):
    phone.tap("shoot", **SHOT)
    shown = (phone.look(), browse().get(phone.sheet["url"]).content, export_account(owner))
    assert Sheet.objects.get().secret not in str(shown)


def test_notes_stand_apart_from_play(phone, second):
    step = phone.tap("end")
    note = second.tap("note", text="  =1+1 <b>owes</b> a tea ")
    assert note["events"][0]["text"] == "=1+1 <b>owes</b> a tea"
    phone.tap("undo", key=step["key"])
    phone.tap("erase", key=note["key"])
    assert second.send("note", tap_key=note["key"], text="  =1+1 <b>owes</b> a tea ").status_code == 200
    assert "tea" not in str(phone.look())
    assert phone.refusal("note", text="x" * 301) == "bad_name"


def test_gear_changes_until_play_begins_and_again_if_it_is_all_undone(api, owner):
    phone = Phone.opening(api(owner), game="arena", blue={"kit": "none"})
    rifle = {"side": "blue", "counter": 2, "weapon": "rifle"}
    for _ in range(4):
        phone.tap("equip", **rifle)
    assert phone.refusal("equip", **rifle) == "illegal"
    assert phone.refusal("equip", **rifle | {"counter": 7}) == "no_such_counter"
    assert phone.refusal("unequip", **rifle | {"counter": 1}) == "no_such_weapon"
    line = phone.tap("end")
    assert phone.refusal("unequip", **rifle) == "begun"
    phone.tap("undo", key=line["key"])
    phone.tap("unequip", **rifle)
    assert phone.gear("blue")[1] == ["rifle"] * 3
    assert phone.sheet["gear"]["blue"]["summary"] == "Gear worth $270."


def test_an_edit_to_the_tables_reaches_a_sheet_only_before_play(phone, admin_user):
    apply_edits(admin_user, "arena", {"weapons": {"pistol": {"strength": 9}}})
    phone.tap("end")
    apply_edits(admin_user, "arena", {"weapons": {"pistol": {"strength": 1}}})
    scenery = phone.look()["scenery"]
    assert scenery["weapons"]["pistol"]["strength"] == 9
    assert scenery["damages"] == [1, 2, 3, 4, 5, 6, 9]


@pytest.mark.parametrize(
    "action", [{}, {"type": []}, {"type": "undo", "key": "\0"}, {"type": "note", "text": "\0"}, NUL_PIECE]
)
def test_a_bad_tap_saves_nothing(phone, action):
    answer = phone.client.post(f"{phone.route}taps/", {"key": "a", "seq": 0, "action": action})
    assert (answer.status_code, phone.look()["seq"]) == (400, 0)


def test_a_full_sheet_takes_no_more(phone, monkeypatch):
    monkeypatch.setattr("tabletop.services.taps.MOST_TAPS", 1)
    phone.tap("end")
    assert phone.refusal("end") == "sheet_full"


def test_an_account_exports_its_sheets_and_takes_them_and_its_notes_when_it_goes(phone, api, owner, opponent):
    theirs = Phone.opening(api(opponent), game="arena")
    Phone(api(owner), theirs.sheet).tap("note", text="Call me")
    phone.tap("end")
    exported = export_account(owner)["at_the_table"]
    assert (exported["sheets"][0]["log"], exported["notes"][0]["text"]) == (["Round 2."], "Call me")
    delete_account(owner, "paper and ink")
    assert Sheet.objects.get().owner == opponent
    assert "Call me" not in str(theirs.look())
