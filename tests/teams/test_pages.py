import pytest

from games.models import Weapon
from games.tables.current import current_tables
from teams.models import Circuit, Team
from teams.services import shop
from teams.services.create import create_team
from teams.services.ledger import post
from teams.services.results import record_result
from tests.support.matches import resign, start_match
from tests.support.pages import AWKWARD_NAMES, count_queries, form_defaults, words

pytestmark = pytest.mark.django_db


def order(client, team, **fields):
    url = f"/teams/{team.pk}/shop/"
    page = client.post(f"{url}buy/", fields, headers={"Referer": f"http://testserver{url}"}, follow=True)
    team.refresh_from_db()
    return words(page)


def test_a_new_team_goes_shopping_and_then_back_to_its_invitation(browse, owner):
    page = browse(owner).post("/teams/new/?next=/play/abc/", {"name": "Moaners", "army": "arena:zombies"}, follow=True)
    assert (owner.teams.get().roster, page.context["way_back"]) == ("zombies", "/play/abc/")
    assert "first day or never" in words(page)


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com", "teams:list"])
def test_the_way_back_never_leaves_the_site(browse, owner, elsewhere):
    response = browse(owner).post(f"/teams/new/?next={elsewhere}", {"name": "Treads", "army": "paperfield:"})
    assert response.url == owner.teams.get().get_absolute_url()


def test_a_game_with_no_armoury_has_a_record_and_no_shop(browse, owner):
    team, client = create_team(owner, "Treads", "paperfield"), browse(owner)
    sheet = words(client.get(team.get_absolute_url()))
    assert "Wins 0" in sheet
    assert "$" not in sheet
    for page in ("shop", "loadout"):
        assert "has no money or equipment" in words(client.get(f"/teams/{team.pk}/{page}/"))


def test_a_refused_name_is_explained_and_kept_in_the_form(browse, owner, marines):
    for url in ("/teams/new/", f"/teams/{marines.pk}/rename/"):
        page = browse(owner).post(url, {"name": "Draw", "army": "arena:marines"})
        assert "cannot be called" in words(page)
        assert 'value="Draw"' in page.text
    assert Team.objects.get().name == "Tin Hats"


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_on_every_page(browse, owner, marines, zombies, name):
    client = browse(owner)
    client.post(f"/teams/{marines.pk}/rename/", {"name": name})
    marines.refresh_from_db()
    record_result(marines, zombies, "blue", kind="paper")
    seat = client.post("/play/now/", {"game": "arena", "opponent": "friend", "level": "easy"}).url
    Team.objects.filter(owner=owner).update(name=name)
    own = [f"/teams/{marines.pk}/{page}" for page in ("", "shop/", "loadout/", "rename/")]
    for url in ["/teams/", *own, f"/teams/{zombies.pk}/", "/play/", "/play/new/", seat]:
        page = client.get(url)
        assert name in words(page), url
        assert "<b>x" not in page.text, url


def test_anyone_reads_a_sheet_but_only_its_owner_sees_the_doors(browse, owner, outsider, marines):
    for user in (owner, outsider, None):
        page = browse(user).get(marines.get_absolute_url())
        assert "Little Joe HP 25 Speed 4 Accuracy 4 Combat 2" in words(page)
        assert (f"/teams/{marines.pk}/shop/" in page.text) == (user == owner)


@pytest.mark.parametrize("page", ["rename/", "shop/", "shop/buy/", "shop/return/", "loadout/"])
def test_nobody_else_manages_a_team(browse, opponent, marines, page):
    url, fields = f"/teams/{marines.pk}/{page}", {"name": "Mine", "weapon": "rifle", "price": 90}
    assert browse(opponent).post(url, fields).status_code == 403
    assert browse().post(url, fields).url.startswith("/accounts/login/")
    marines.refresh_from_db()
    assert (marines.name, marines.money) == ("Tin Hats", 350)


def test_a_team_that_does_not_exist_is_not_found(browse):
    assert browse().get(f"/teams/{10**30}/").status_code == 404


def test_the_shop_refuses_what_the_team_cannot_afford(browse, owner, marines):
    client = browse(owner)
    assert "has $160" in order(client, marines, weapon="sniper", price=190)
    assert "Bazooka costs $200" in order(client, marines, weapon="bazooka", price=200)
    assert (marines.money, marines.ledger.filter(kind="purchase").count()) == (160, 1)


def test_an_order_sent_twice_is_charged_once(browse, owner, marines):
    client = browse(owner)
    for _ in range(2):
        client.post(f"/teams/{marines.pk}/shop/buy/", {"weapon": "rifle", "price": 90, "idempotency_key": "one click"})
    marines.refresh_from_db()
    assert marines.money == 260


def test_sheet_shop_and_list_agree_on_the_money(browse, owner, marines):
    client = browse(owner)
    for weapon, price in (("rifle", 90), ("sword", 30), ("cudgel", 10)):
        shop_page = order(client, marines, weapon=weapon, price=price)
    sheet = words(client.get(marines.get_absolute_url()))
    assert "Left to spend $220" in shop_page
    assert "Money $220" in sheet
    assert "−$10 $220" in sheet
    assert "$220 and 3 weapons" in words(client.get("/teams/"))


def test_a_shop_opened_at_the_old_price_asks_again(browse, owner, marines):
    Weapon.objects.filter(slug="rifle").update(price=70)
    assert "now costs $70, not $90" in order(browse(owner), marines, weapon="rifle", price=90)
    assert marines.money == 350


@pytest.mark.parametrize(
    "fields", [{"weapon": "rifle"}, {"weapon": "rifle", "price": 10**30}, {"weapon": "\x00", "price": 1}]
)
def test_a_garbled_order_buys_nothing(browse, owner, marines, fields):
    assert "could not read that order" in order(browse(owner), marines, **fields)
    assert marines.money == 350


def test_a_kit_is_one_click_and_goes_back_in_one(browse, owner, marines):
    client = browse(owner)
    assert "Bought: 11 weapons" in order(client, marines, kit="all-rounder", price=350)
    url = f"/teams/{marines.pk}/shop/return/"
    assert "Returned: Pistol, for $40" in words(client.post(url, {"item": marines.owned()[0].pk}, follow=True))
    assert "Returned: 10 weapons, for $310" in words(client.post(url, follow=True))
    assert not marines.owned().exists()


def test_the_shop_says_why_it_is_shut(browse, owner, marines, live_match):
    assert "its money is the prize" in order(browse(owner), marines, weapon="cudgel", price=10)
    assert marines.money == 350


def test_a_debt_is_shown_as_one(browse, owner, marines):
    post(marines, "fine", -400, "Late")
    sheet = words(browse(owner).get(marines.get_absolute_url()))
    assert "Debt −$50" in sheet
    assert "cannot buy" in sheet


def test_an_organiser_shops_for_a_paper_team_at_the_pinned_prices(browse, owner):
    circuit = Circuit.objects.create(name="Club", starting_money=200, tables=current_tables("arena"))
    circuit.keepers.add(owner)
    team, client = create_team(None, "Ants", "arena", circuit=circuit, on_paper=True), browse(owner)
    Weapon.objects.filter(slug="rifle").update(price=70)
    assert "Buy Rifle for $90" in order(client, team, weapon="rifle", price=90)
    assert team.money == 110
    assert "Kept by you" in words(client.get("/teams/"))


def test_the_loadout_is_remembered(browse, owner, marines):
    rifle, sword = (shop.buy(owner, marines, slug).pk for slug in ("rifle", "sword"))
    client, url = browse(owner), f"/teams/{marines.pk}/loadout/"
    client.post(url, {f"item-{rifle}": 3, f"item-{sword}": 6})
    assert form_defaults(client.get(url).context["loadout"]) == {f"item-{rifle}": 3, f"item-{sword}": 6}


def test_an_overloaded_counter_is_named_and_the_arrangement_kept(browse, owner, marines):
    all_on_one = {f"item-{shop.buy(owner, marines, 'cudgel').pk}": 1 for _ in range(5)}
    page = browse(owner).post(f"/teams/{marines.pk}/loadout/", all_on_one)
    assert "Little Joe has too much to carry" in words(page)
    assert len(page.context["loadout"].carriers()[0].items) == 5
    marines.refresh_from_db()
    assert marines.loadout == []


def test_history_lists_staked_friendly_and_paper_games_newest_first(browse, owner, opponent, marines, zombies):
    resign(start_match(marines, zombies), opponent)
    private = start_match(marines, zombies, staked=False, listed=False)
    resign(private, owner)
    record_result(zombies, marines, "draw", kind="paper")
    mine, public = (browse(user).get(marines.get_absolute_url()) for user in (owner, None))
    assert [(game.how, game.outcome, game.money) for game in mine.context["games"]] == [
        ("On paper", "Drew", None),
        ("Friendly", "Lost", None),
        ("Staked", "Won", 350),
    ]
    assert "Career totals" in words(mine)
    assert private.code in mine.text
    assert private.code not in public.text


def test_team_pages_make_no_more_queries_with_ten_times_the_data(browse, owner, opponent, marines, zombies):
    def grow():
        shop.buy(owner, marines, "cudgel")
        create_team(owner, "Another", "arena")
        record_result(marines, zombies, "blue", kind="paper")
        resign(start_match(marines, zombies, staked=False), opponent)

    client = browse(owner)
    urls = ["/teams/", *(f"/teams/{marines.pk}/{page}" for page in ("", "shop/", "loadout/"))]
    grow()
    few = [count_queries(client, url) for url in urls]
    for _ in range(9):
        grow()
    assert [count_queries(client, url) for url in urls] == few
    assert len(client.get(f"{urls[1]}?history=2&ledger=nonsense").context["games"]) == 5


def test_the_admin_calls_equipment_by_its_plural(admin_client):
    page = admin_client.get("/admin/").text
    assert ">Equipment<" in page
    assert "Equipments" not in page
