import pytest

from accounts.models import User
from tests.support.pages import words
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
JOINED = {"date_joined_0": "2026-01-01", "date_joined_1": "12:00"}


@pytest.fixture
def edit(browse, admin_user):
    client = browse(admin_user)
    return lambda user, **form: client.post(f"/admin/accounts/user/{user.pk}/change/", JOINED | form)


def test_a_guest_can_be_deactivated(edit):
    guest = User.objects.create_user("Guest 1234", is_guest=True)
    assert edit(guest, username=guest.username).status_code == 302
    guest.refresh_from_db()
    assert (guest.username, guest.is_active) == ("Guest 1234", False)


def test_a_user_cannot_be_given_anothers_name_in_different_case(edit, owner, opponent):
    assert "That username is taken" in words(edit(opponent, username="OWNER", is_active="on"))
    assert edit(opponent, username="Opponent", is_active="on").status_code == 302


def test_two_stored_names_that_differ_only_in_case_both_sign_in(client, owner):
    twin = User.objects.create_user("OWNER", password=PASSWORD)
    for user in (owner, twin):
        client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
        assert client.session["_auth_user_id"] == str(user.pk)


def test_the_only_admin_cannot_untick_themselves(edit, admin_user):
    form = {"username": "admin", "is_active": "on", "is_staff": "on"}
    assert "only admin" in words(edit(admin_user, **form))
    User.objects.create_superuser("second")
    assert edit(admin_user, **form).status_code == 302


def test_no_two_sections_share_a_name(browse, admin_user):
    names = [str(app["name"]) for app in browse(admin_user).get("/admin/").context["app_list"]]
    assert "Accounts" in names
    assert len(names) == len(set(names))


def test_a_guest_who_signs_in_here_brings_their_team(client, admin_user):
    client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"})
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert admin_user.teams.count() == 1
