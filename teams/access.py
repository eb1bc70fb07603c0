"""Who may see a team and its circuit, and who may act for it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.module_loading import module_has_submodule

from accounts.access import SignedIn
from accounts.models import User
from core.refusals import Conflict, Forbidden, Missing
from teams.models import Circuit, LedgerEntry, Result, Team

Visitor = User | AnonymousUser
NOBODY = AnonymousUser()


def hidden_circuits(visitor: Visitor) -> QuerySet[Circuit]:
    """The circuits of which `visitor` may learn nothing: neither name, games, tables nor reasons.

    The app that runs a circuit decides, through `HIDDEN_CIRCUITS` in its `access.py`. It is asked every time,
    because a stored list of readers would have to follow every entry, withdrawal and act taken back.
    """
    theirs = Q(blue__owner__pk__in=[visitor.pk]) | Q(red__owner__pk__in=[visitor.pk])
    hidden = Q(~Exists(Result.objects.filter(theirs, circuit=OuterRef("pk"))), sealed=True)
    for rule in _hiding_rules():
        hidden |= rule(visitor)
    return Circuit.objects.filter(hidden)


@cache
def _hiding_rules() -> list[Callable[[Visitor], Q]]:
    with_access = [app for app in apps.get_app_configs() if module_has_submodule(app.module, "access")]
    modules = [import_module(f"{app.name}.access") for app in with_access]
    return [module.HIDDEN_CIRCUITS for module in modules if hasattr(module, "HIDDEN_CIRCUITS")]


def may_see_circuit(visitor: Visitor, circuit_id: int | None) -> bool:
    return circuit_id is None or not hidden_circuits(visitor).filter(pk=circuit_id).exists()


def may_see_team(visitor: Visitor, team: Team) -> bool:
    """A player's team has a life outside its league. A paper or computer team has none, so it is hidden with it."""
    if team.hidden:
        return not team.deleted and (visitor.is_superuser or may_manage(visitor, team))
    if team.owner_id is not None:
        return True
    played = Result.objects.filter(Q(blue=team) | Q(red=team), circuit=OuterRef("pk"))
    paid = LedgerEntry.objects.filter(team=team, circuit=OuterRef("pk"))
    return not hidden_circuits(visitor).filter(Q(pk=team.circuit_id) | Exists(played) | Exists(paid)).exists()


def owns(visitor: Visitor, team: Team) -> bool:
    return visitor.is_authenticated and team.owner_id == visitor.pk


def may_manage(user: Visitor, team: Team) -> bool:
    """Its owner may. So may its circuit's keepers, if its player has no account."""
    if not user.is_authenticated:
        return False
    return owns(user, team) or bool(team.on_paper and team.circuit and team.circuit.keepers.filter(pk=user.pk).exists())


def require_manager(user: Visitor, team: Team) -> None:
    if not may_manage(user, team):
        raise Forbidden("not_your_team", f"{team.name} is not your team.")


def require_shown(team: Team) -> None:
    """For whatever would change its name or looks, or bring it before new people."""
    if team.hidden:
        raise Forbidden("hidden", f"The site's owner has hidden {team.name}, and only they can show it again.")


def require_in_use(team: Team) -> None:
    """For a new match or league."""
    require_shown(team)
    if team.archived:
        raise Conflict("archived", f"{team.name} is archived. Bring it back on its own page first.")


def find_team(visitor: Visitor, pk: int, among: QuerySet[Team] | None = None) -> Team:
    """A team that `visitor` may not see looks just like one that does not exist."""
    teams = Team.objects.select_related("owner", "circuit") if among is None else among
    team = teams.filter(pk=pk).first()
    if team is None or not may_see_team(visitor, team):
        raise Missing("not_found", "There is no such team, or it belongs to a private league that you are not in.")
    return team


def team_to_show(visitor: Visitor, pk: int, among: QuerySet[Team] | None = None) -> Team:
    """Only for reading. To someone outside its private league, the team seems to be in no league."""
    team = find_team(visitor, pk, among)
    if not may_see_circuit(visitor, team.circuit_id):
        team.circuit = None
    return team


def managed_team(request: SignedIn, pk: int) -> Team:
    team = find_team(request.user, pk)
    require_manager(request.user, team)
    return team
