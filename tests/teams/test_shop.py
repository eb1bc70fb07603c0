import pytest
from django.core.management import CommandError, call_command

from core.refusals import Refusal
from games.models import Weapon
from teams.models import Circuit, Team
from teams.queries.loadouts import Locker
from teams.services.create import create_team
from teams.services.loadouts import save_loadout
from teams.services.shop import buy, buy_kit
from tests.support.matches import resign, start_match


@pytest.fixture
def shop(api, owner, marines):
    def post(route="purchases", headers=None, **body):
        return api(owner).post(f"/api/v1/teams/{marines.pk}/{route}/", body, headers=headers)

    return post


def money(team):
    team.refresh_from_db()
    return team.money


def test_a_new_team_has_350_dollars_and_no_record(api, owner):
    team = api(owner).post("/api/v1/teams/", {"name": "東京ゾンビ", "game": "arena", "roster": "zombies"}).json()
    assert (team["name"], team["money"], team["wins"], team["losses"], team["equipment"]) == (
        "東京ゾンビ",
        350,
        0,
        0,
        [],
    )


def test_a_game_with_no_money_has_no_shop(api, owner):
    team = api(owner).post("/api/v1/teams/", {"name": "Treads", "game": "paperfield"}).json()
    refusal = api(owner).post(f"/api/v1/teams/{team['id']}/purchases/", {"weapon": "rifle"}).json()
    assert (team["money"], refusal["code"]) == (0, "no_shop")


@pytest.mark.parametrize(
    "body",
    [
        {"name": " DRAW "},
        {"name": "\u200b"},
        {"name": "x" * 61},
        {"name": "bell\x07"},
        {"roster": "pirates"},
        {"game": "chess"},
    ],
)
def test_a_bad_team_is_refused_with_a_sentence(api, owner, body):
    response = api(owner).post("/api/v1/teams/", {"name": "Fine", "game": "arena"} | body)
    assert response.status_code == 400
    assert response.json()["detail"].endswith(".")
    assert not Team.objects.exists()


def test_names_are_unique_in_a_circuit_but_not_across_the_site(owner):
    circuit = Circuit.objects.create(name="Winter Cup")
    create_team(owner, "Müller", "arena")
    create_team(owner, "Müller", "arena", circuit=circuit)
    with pytest.raises(Refusal, match="Winter Cup already has"):
        create_team(owner, " MÜLLER ", "arena", circuit=circuit)


def test_a_sniper_leaves_too_little_for_a_bazooka(shop, marines):
    assert shop(weapon="sniper").json()["money"] == 160
    assert shop(weapon="bazooka").json()["detail"] == "Bazooka costs $200, and Tin Hats has only $160."
    assert list(marines.ledger.values_list("kind", "amount")) == [("start", 350), ("purchase", -190)]
    assert (money(marines), marines.owned().count()) == (160, 1)


def test_a_purchase_sent_twice_with_one_key_is_made_once(shop, marines):
    first, second = (shop(weapon="rifle", headers={"Idempotency-Key": "one"}) for _ in range(2))
    assert (first.status_code, first.json()) == (second.status_code, second.json())
    assert shop(weapon="sword", headers={"Idempotency-Key": "one"}).json()["code"] == "key_reused"
    assert money(marines) == 260


def test_a_refused_write_does_not_use_up_its_key(shop):
    assert shop(weapon="rifle", price=1, headers={"Idempotency-Key": "one"}).status_code == 409
    assert shop(weapon="rifle", price=90, headers={"Idempotency-Key": "one"}).json()["money"] == 260


def test_one_users_key_is_nothing_to_another(api, owner, opponent):
    body, key = {"name": "Twins", "game": "arena"}, {"Idempotency-Key": "one"}
    owners = [api(user).post("/api/v1/teams/", body, headers=key).json()["owner"] for user in (owner, opponent)]
    assert owners == ["owner", "opponent"]


def test_a_changed_price_asks_again_and_a_return_refunds_what_was_paid(shop):
    rifle = shop(weapon="rifle").json()["equipment"][0]
    Weapon.objects.filter(slug="rifle").update(price=70)
    assert shop(weapon="rifle", price=90).json()["price"] == 70
    assert rifle["price_paid"] == 90
    returned = shop("returns", equipment=rifle["id"]).json()
    assert (returned["money"], returned["equipment"]) == (350, [])
    assert shop("returns", equipment=rifle["id"]).status_code == 404


def test_a_kit_is_bought_whole_or_not_at_all(shop, marines):
    kit = marines.rulebook.armoury.kits[0]
    shop(weapon="cudgel")
    assert shop(kit=kit.slug).json()["code"] == "too_dear"
    assert (money(marines), marines.owned().count()) == (340, 1)


def test_a_retired_weapon_leaves_the_shop_and_stays_with_its_owner(shop, marines):
    shop(weapon="rifle")
    Weapon.objects.filter(slug="rifle").update(retired=True)
    assert shop(weapon="rifle").json()["code"] == "retired"
    assert [weapon.slug for weapon in Locker(marines).weapons.values()] == ["rifle"]


def test_returns_end_with_a_staked_match_but_not_a_friendly(shop, owner, marines, zombies):
    first, second = (buy(owner, marines, "cudgel") for _ in range(2))
    resign(start_match(marines, zombies, staked=False), owner)
    assert shop("returns", equipment=first.pk).status_code == 200
    resign(start_match(marines, zombies), owner)
    assert shop("returns", equipment=second.pk).json()["code"] == "not_returnable"


def test_only_the_owner_may_spend_a_teams_money(api, outsider, marines):
    for client, status in ((api(outsider), 403), (api(), 401)):
        assert client.post(f"/api/v1/teams/{marines.pk}/purchases/", {"weapon": "rifle"}).status_code == status
    assert money(marines) == 350


def test_a_loadout_is_remembered_and_new_gear_joins_it(owner, marines):
    rifle = buy(owner, marines, "rifle")
    save_loadout(owner, marines, [[], [], [], [], [rifle.pk]])
    pistol = buy(owner, marines, "pistol")
    assert Locker(marines).remembered() == [[pistol.pk], [], [], [], [rifle.pk], []]


def test_a_loadout_takes_only_the_teams_own_gear_and_each_piece_once(owner, opponent, marines, zombies):
    ours, theirs = buy(owner, marines, "rifle"), buy(opponent, zombies, "rifle")
    for carried in ([[theirs.pk]], [[ours.pk], [ours.pk]], [[]] * 7):
        with pytest.raises(Refusal) as refusal:
            save_loadout(owner, marines, carried)
        assert refusal.value.code == "bad_loadout"


def test_a_cap_on_gear_trims_the_suggestion_and_refuses_more(owner, marines):
    buy_kit(owner, marines, marines.rulebook.armoury.kits[0].slug)
    capped = Locker(marines, gear_cap=100)
    assert 0 < capped.value(capped.suggested()) <= 100
    with pytest.raises(Refusal, match=r"worth \$350"):
        capped.check(Locker(marines).suggested())


@pytest.mark.parametrize(("column", "complaint"), [("money", r"ledger adds up to \$350"), ("wins", "results give 0")])
def test_check_books_names_a_team_that_was_tampered_with(marines, column, complaint):
    call_command("check_books")
    Team.objects.update(**{column: 7})
    with pytest.raises(CommandError, match=complaint):
        call_command("check_books")


def test_gear_left_at_home_stays_there(owner, marines):
    buy(owner, marines, "rifle")
    save_loadout(owner, marines, [])
    assert not any(Locker(marines).remembered())
