import pytest

from games.models import Weapon
from games.tables.current import current_rows
from games.tables.editing import apply_edits
from games.tables.gear import WEAPONS
from games.tables.slugs import slug_for
from tests.support.sheets import FORMS, opened

ROUTE = "/api/v1/games/arena/weapons/"


@pytest.fixture
def upload(api, admin_user):
    def post(data, user=admin_user, **options):
        data = data.encode() if isinstance(data, str) else data
        return api(user).generic("POST", ROUTE + "import/", data, "text/csv", query_params=options)

    return post


def numbers(slug):
    return Weapon.objects.values_list("name", "kind", "price", "strength", "range", "defence").get(slug=slug)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_export_imports_as_no_change_and_undoes_later_edits(extension, admin_user, api, upload):
    apply_edits(admin_user, "arena", {"weapons": {"pistol": {"name": "=1+1"}, "cudgel": {"retired": True}}})
    before, file = current_rows("arena"), api().get(f"{ROUTE}export.{extension}").content
    assert ["rifle", "Rifle", "gun", "90", "4", "6"] in [row[:6] for row in opened(file)]
    assert (upload(file).json()["changes"], upload(file).json()["unchanged"]) == ([], 11)
    edits = {"pistol": {"name": "Colt"}, "bazooka": {"special": ""}, "rifle": {"special": "sure_hit", "retired": True}}
    apply_edits(admin_user, "arena", {"weapons": edits})
    upload(file)
    assert current_rows("arena") == before


@pytest.mark.parametrize("form", ["utf-8", "untidy csv", "utf-16 with tabs", "untidy xlsx"])
def test_a_sheet_in_the_rulebooks_words_edits_and_adds(form, admin_user, upload):
    rows = [
        ["Weapon", "Cost ($)", "WS", "Range", "DC", "Special"],
        ["RIFLE", "$70", 4, 6, "-", ""],
        ["ray gun", "300$", "6.00", 12, "", "hits with no roll"],
        ["Sniper", 190, 6, 12, "", "+1 Accuracy"],
        ["Müller's Axe", "45.00", 4, "", 1, ""],
    ]
    answer = upload(FORMS[form](rows)).json()
    assert ([change["row"] for change in answer["changes"]], answer["unchanged"]) == (
        ["rifle", "ray-gun", "mullers-axe"],
        1,
    )
    assert numbers("rifle") == ("Rifle", "gun", 70, 4, 6, 0)
    assert numbers("mullers-axe") == ("Müller's Axe", "hand", 45, 4, 0, 1)
    revision = Weapon.objects.get(slug="rifle").history.first()
    assert (revision.history_user, revision.history_change_reason) == (admin_user, "Imported from a spreadsheet")


def test_columns_that_are_left_out_keep_their_values(upload):
    upload("slug,price\nBazooka,210\n")
    assert Weapon.objects.values_list("price", "special", "splash_radius").get(slug="bazooka") == (210, "splash", 2)


def test_new_names_never_take_over_another_weapons_slug(upload):
    answer = upload("name,price,ws,range\nRifle+,99,4,7\n刀,20,2,\n槍,25,2,\n").json()
    assert [change["row"] for change in answer["changes"]] == [
        "rifle-2",
        slug_for(WEAPONS, "刀", ()),
        slug_for(WEAPONS, "槍", ()),
    ]


def test_bad_rows_are_named_and_save_nothing(upload):
    before = current_rows("arena")
    rows = ["Rifle,70,4,6", "Pistol,cheap,3,5", "Sword,30,3,2", "rifle,1,1,1", "Sniper,,6,12", f"Bazooka,{10**30},6,8"]
    answer = upload("name,price,ws,range\n" + "\n".join(rows)).json()
    assert [fault["row"] for fault in answer["rows"]] == [3, 4, 5, 6, 7]
    assert "Row 3: Price is “cheap”." in answer["detail"]
    assert "A hand weapon has no range" in answer["rows"][1]["detail"]
    assert current_rows("arena") == before


def test_a_preview_shows_the_differences_and_holds_only_while_the_table_does(admin_user, upload):
    preview = upload("name,price\nRifle,70\n", preview="true").json()
    assert [(each["before"], each["after"]) for each in preview["changes"][0]["differences"]] == [("$90", "$70")]
    assert numbers("rifle")[2] == 90
    apply_edits(admin_user, "arena", {"weapons": {"rifle": {"price": 80}}})
    assert upload("name,price\nRifle,70\n", digest=preview["digest"]).status_code == 409
    assert numbers("rifle")[2] == 80


def test_only_admins_import(owner, upload):
    assert [upload("name,price\nRifle,1\n", user).status_code for user in (owner, None)] == [403, 401]


def test_a_game_with_no_weapons_has_no_table(api):
    assert api().get("/api/v1/games/paperfield/weapons/export.csv").status_code == 404


def test_a_row_of_values_is_never_taken_for_the_headings(upload):
    assert upload("Weapons,Type,Price\nRifle,gun,70\nPistol,gun,45\n").status_code == 200
    assert (numbers("rifle")[2], numbers("pistol")[2]) == (70, 45)
    for headings in ("Arms,Type,Price", "Vapen,Sort,Pris"):
        refused = upload(f"{headings}\nRifle,gun,60\nPistol,gun,45\n").json()
        assert (refused["parameter"], refused["header_row"]) == ("columns", 1)
        assert "columns=name:A" in refused["detail"]
    upload("Vapen,Sort,Pris\nRifle,gun,60\n", columns="name:Vapen,price:Pris")
    assert numbers("rifle")[2] == 60


def test_a_rename_may_change_only_letter_case(upload):
    upload("slug,name\nrifle,RIFLE\n")
    assert numbers("rifle")[0] == "RIFLE"


def test_a_misspelled_weapon_gets_a_hint(upload):
    detail = upload("name,price\nRiffle,70\n").json()["rows"][0]["detail"]
    assert detail == "“Riffle” is not in the table. Did you mean “Rifle”? A new weapon needs its strength."
    notes = upload("name,price,ws\nRiffle,70,4\n", preview="true").json()["notes"]
    assert "The new weapon “Riffle” is spelled much like “Rifle”." in notes
