import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.models import Weapon
from teams.models import Result, Team
from workbench.models import Draft

SHEET = "blue,red,winner,date\n<b>x</b>,B,B,03/04/2027\n"


def choose(client, path, text, **fields):
    return client.post(path, {"file": SimpleUploadedFile("night.csv", text.encode()), **fields})


def go_on(client, page, **fields):
    return client.post(page.request["PATH_INFO"], page.context["carried"] | fields)


@pytest.fixture
def results_page(client, league, owner):
    client.force_login(owner)
    return reverse("leagues:import_results", args=[league.pk])


def test_a_file_goes_through_its_question_and_preview_before_anything_is_saved(client, league, results_page):
    question = choose(client, results_page, SHEET, create_teams="true")
    assert "3 April 2027 (day first)" in question.text
    preview = go_on(client, question, dates="day_first")
    assert "3 Apr 2027" in preview.text
    assert "&lt;b&gt;x&lt;/b&gt;" in preview.text
    assert "<b>x</b>" not in preview.text
    assert not Team.objects.exists()
    assert go_on(client, preview, confirm="import").url == league.get_absolute_url()
    assert "already imported" in go_on(client, preview, confirm="import").text
    assert Result.objects.count() == 1


def test_bad_rows_are_listed_beside_the_form(client, results_page):
    page = choose(client, results_page, "blue,red,winner\nA,B,C\n").text
    assert "<strong>Row 2</strong>" in page
    assert 'type="file"' in page


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Choose a file"),
        ({"carried_file": "é"}, "Choose a file"),
        ({"carried_file": "", "dates": "x"}, "not one of"),
    ],
)
def test_a_broken_form_gets_a_sentence(fields, words, client, results_page):
    assert words in client.post(results_page, fields).context["refusal"].detail


def test_other_methods_are_answered_without_a_fault(client, results_page):
    assert (client.options(results_page).status_code, client.delete(results_page).status_code) == (200, 405)


def test_teams_are_previewed_and_then_entered(client, league, results_page):
    preview = choose(client, reverse("leagues:import_teams", args=[league.pk]), "name\nRavens\n")
    assert "Import 1 new team" in preview.text
    go_on(client, preview, confirm="import")
    assert league.season.entrants().get().name == "Ravens"


def test_weapons_are_previewed_and_then_published(admin_client):
    preview = choose(admin_client, reverse("workbench:weapon_files", args=["arena"]), "name,price\nRifle,70$\n")
    assert "<del>$90</del>" in preview.text
    assert "changed since" in go_on(admin_client, preview, confirm="publish", digest="stale").text
    go_on(admin_client, preview, confirm="publish", digest=preview.context["plan"].digest)
    assert Weapon.objects.get(slug="rifle").price == 70


def test_a_sheet_of_weapons_can_become_a_draft_for_the_lab(admin_client):
    preview = choose(admin_client, reverse("workbench:weapon_files", args=["arena"]), "name,price\nRifle,70\n")
    assert go_on(admin_client, preview, confirm="draft").url == Draft.objects.get().get_absolute_url()
    assert Draft.objects.get().edits == {"weapons": {"rifle": {"price": 70}}}
    assert Weapon.objects.get(slug="rifle").price == 90


def test_import_pages_are_only_for_those_who_may_import(client, league, outsider):
    paths = [reverse(f"leagues:import_{what}", args=[league.pk]) for what in ("results", "teams")]
    paths.append(reverse("workbench:weapon_files", args=["arena"]))
    assert {client.get(path).status_code for path in paths} == {302}
    client.force_login(outsider)
    assert {choose(client, path, SHEET, confirm="import").status_code for path in paths} == {403}
    assert "Import results" not in client.get(reverse("leagues:files", args=[league.pk])).text


def test_columns_are_pointed_at_and_can_be_changed_until_the_import(client, results_page):
    asked = choose(client, results_page, "Us,<i>Them</i>,Best,Worst\nA,B,A,B\n", create_teams="true")
    assert "B: &lt;i&gt;Them&lt;/i&gt;" in asked.text
    menus = {"point": "columns", "headings_in": "1", "column_blue": "1", "column_red": "2"}
    assert go_on(client, asked, **menus).context["step"] == "columns"
    bad = go_on(client, asked, **menus, column_winner="3", column_date="4")
    assert "Date is “B”" in bad.text
    assert "Change which columns are read" in bad.text
    wrong = go_on(client, bad, **menus, column_winner="4")
    right = go_on(client, wrong, **menus, column_winner="3")
    assert [page.context["report"].results[0].winner_name for page in (wrong, right)] == ["B", "A"]
    go_on(client, right, confirm="import")
    assert Result.objects.get().winner == "blue"
