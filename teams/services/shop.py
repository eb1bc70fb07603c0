"""Buying and returning weapons. Pages, the API and computer players all pay here."""

from collections.abc import Collection, Sequence
from typing import cast

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from core.caps import check_cap
from core.money import dollars
from core.refusals import Conflict, Missing, Refusal
from games import models
from games.rules.basics import Level
from games.rules.gear import GearTables, Weapon
from teams.access import require_manager
from teams.models import Equipment, LedgerEntry, Team
from teams.queries.bans import banned_weapons
from teams.queries.shop import armoury_of
from teams.services.ledger import lock_team, post

MOST_OWNED = 200


def buy(user: User, team: Team, weapon: str, expected_price: int | None = None) -> Equipment:
    require_manager(user, team)
    return _purchase(team, [weapon], expected_price)[0]


def buy_kit(user: User, team: Team, slug: str, expected_price: int | None = None) -> list[Equipment]:
    require_manager(user, team)
    kit = next((kit for kit in armoury_of(team).kits if kit.slug == slug), None)
    if kit is None:
        raise Refusal("no_such_kit", "The shop has no such kit.")
    return _purchase(team, kit.weapons, expected_price, kit.name)


@transaction.atomic
def shop_as_computer(team: Team, level: str) -> None:
    """Spend as a computer player of that level would. A ladder's opponent has its kit, and its money is the prize."""
    lock_team(team)
    if team.rulebook.armoury is None or team.character:
        return
    if (bans := banned_weapons(team)) and not team.at_stake:
        for item in team.owned().filter(weapon__slug__in=bans):
            _refund(team, item)
    if team.money <= 0:
        return
    tables = team.gear_tables()
    owned = [weapon for item in team.owned() if (weapon := tables.weapon(item.weapon.slug))]
    if wanted := team.rulebook.armoury.shopping_list(tables, owned, team.money, cast(Level, level)):
        _purchase(team, wanted[: max(MOST_OWNED - len(owned), 0)], None)


def outfit(team: Team, weapons: Sequence[str]) -> None:
    """Buy these for a team that the computer plays."""
    _purchase(team, weapons, None)


@transaction.atomic
def give_back(user: User, team: Team, equipment_id: int) -> Equipment:
    require_manager(user, team)
    _enter_shop(team)
    item = team.owned().filter(pk=equipment_id).first()
    if item is None:
        raise Missing("no_such_equipment", f"{team.name} has no such piece of equipment.")
    if not item.returnable and item.weapon.slug not in banned_weapons(team):
        raise Refusal("not_returnable", f"The {item} cannot be returned: the team has since played for stakes.")
    _refund(team, item)
    return item


def _refund(team: Team, item: Equipment) -> None:
    item.returned_at = timezone.now()
    item.save(update_fields=["returned_at"])
    post(team, LedgerEntry.Kind.RETURN, item.price_paid, f"Returned: {item}")


def close_returns(teams: Collection[Team]) -> None:
    Equipment.objects.filter(team__in=teams, returnable=True).update(returnable=False)


def close_returns_since(team: Team, mark: int) -> None:
    """For a locked team whose game at that ledger mark turns out to have been for stakes.

    The gear that it then had can no longer be returned, and any that it has returned since is bought back.
    Banned gear stays returned, since it could have been returned in any case.
    """
    last_row = team.ledger.filter(pk__lte=mark).last()
    if last_row is None:
        return
    held = team.equipment.filter(bought_at__lte=last_row.created_at).exclude(returned_at__lte=last_row.created_at)
    held = held.exclude(weapon__slug__in=banned_weapons(team), returned_at__isnull=False)
    for item in held.exclude(returned_at=None).select_related("weapon"):
        post(team, LedgerEntry.Kind.PURCHASE, -item.price_paid, f"Return cancelled by a corrected result: {item}")
    held.update(returnable=False, returned_at=None)


def _enter_shop(team: Team) -> None:
    armoury_of(team)
    if lock_team(team).at_stake:
        raise Conflict("shop_shut", f"The shop is shut for {team.name} until its staked match is over.")


@transaction.atomic
def _purchase(team: Team, slugs: Sequence[str], expected_price: int | None, label: str = "") -> list[Equipment]:
    _enter_shop(team)
    if barred := sorted(banned_weapons(team).intersection(slugs)):
        raise Refusal("banned", f"{team.circuit} has banned the {models.Weapon.objects.get(slug=barred[0])}.")
    tables = team.gear_tables()
    weapons = [_on_sale(tables, slug) for slug in slugs]
    price = sum(weapon.price for weapon in weapons)
    label = label or ", ".join(weapon.name for weapon in weapons)
    if expected_price is not None and expected_price != price:
        detail = f"{label} now costs {dollars(price)}, not {dollars(expected_price)}. Buy again if you still want it."
        raise Conflict("price_changed", detail, price=price)
    if team.money < 0:
        raise Refusal("in_debt", f"{team.name} owes {dollars(-team.money)} and cannot buy until that is paid.")
    if price > team.money:
        raise Refusal("too_dear", f"{label} costs {dollars(price)}, and {team.name} has only {dollars(team.money)}.")
    if team.owned().count() + len(weapons) > MOST_OWNED:
        raise Refusal("store_full", f"A team may own {MOST_OWNED} weapons at most.")
    check_cap("purchases", team.equipment.all(), adding=len(weapons))
    rows = models.Weapon.objects.in_bulk(slugs, field_name="slug")
    bought = []
    for weapon in weapons:
        bought.append(Equipment.objects.create(team=team, weapon=rows[weapon.slug], price_paid=weapon.price))
        post(team, LedgerEntry.Kind.PURCHASE, -weapon.price, f"Bought: {weapon.name}")
    return bought


def _on_sale(tables: GearTables, slug: str) -> Weapon:
    weapon = tables.weapon(slug)
    if weapon is None:
        raise Refusal("no_such_weapon", "The shop has no such weapon.")
    if weapon.retired:
        raise Refusal("retired", f"The {weapon.name} is no longer on sale.")
    return weapon
