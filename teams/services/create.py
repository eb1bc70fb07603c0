"""Making and naming teams."""

import json
from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.caps import check_cap
from core.crests.design import default_crest
from core.names import clean_name, name_key
from core.refusals import Refusal
from games.rules.gear import GearTables
from games.rules.registry import rulebook
from teams.access import require_manager, require_shown
from teams.models import LONGEST_NAME, Circuit, LedgerEntry, Team, tables_for
from teams.services.bulk import insert_rows
from teams.services.ledger import lock_team, new_entry, post


@transaction.atomic
def create_team(
    owner: User | None,
    name: str,
    game: str,
    roster: str = "",
    *,
    circuit: Circuit | None = None,
    computer: str = "",
    on_paper: bool = False,
) -> Team:
    """A new team with its starting money. With no `roster` it takes the first on offer."""
    if owner:
        require_guests_allowed(owner)
        check_cap("teams", owner.teams.all())
    armoury = rulebook(game).armoury
    team = Team.objects.create(
        owner=owner,
        name=check_name(name, circuit),
        game=game,
        roster=_choose_roster(game, roster, circuit) if armoury else "",
        circuit=circuit,
        computer=computer,
        on_paper=on_paper,
    )
    if armoury:
        post(team, LedgerEntry.Kind.START, (circuit or armoury).starting_money, "Starting money")
    return team


@transaction.atomic
def rename_team(user: User, team: Team, name: str) -> None:
    require_manager(user, team)
    name = check_name(name, team.circuit, team)
    require_shown(lock_team(team))
    team.name = name
    team.save(update_fields=["name"])


def check_name(name: str, circuit: Circuit | None, team: Team | None = None) -> str:
    """The tidied name, if `team` may have it in `circuit`. Call it in the transaction that takes the name."""
    name = clean_name(name, "A team's name", LONGEST_NAME)
    key = name_key(name)
    if key == "draw":
        raise Refusal("bad_name", "A team cannot be called “draw”, which in a sheet of results means nobody won.")
    if circuit:
        Circuit.objects.select_for_update(no_key=True).values("pk").get(pk=circuit.pk)
        rivals = circuit.teams.exclude(pk=team.pk) if team else circuit.teams.all()
        if any(name_key(taken) == key for taken in rivals.values_list("name", flat=True)):
            raise Refusal("name_taken", f"{circuit.name} already has a team called {name}.")
    return name


def _choose_roster(game: str, slug: str, circuit: Circuit | None) -> str:
    gear = GearTables.of(tables_for(game, circuit))
    slugs = [roster.slug for roster in gear.rosters_on_offer]
    if slug and slug not in slugs:
        raise Refusal("no_such_roster", f"The roster must be one of: {', '.join(slugs)}.")
    return slug or slugs[0]


def create_teams(circuit: Circuit, teams: Sequence[Team]) -> None:
    """Save many teams in two queries, inside the caller's transaction. It has checked their names and rosters."""
    starts = [
        new_entry(team, LedgerEntry.Kind.START, circuit.starting_money, "Starting money")
        for team in teams
        if team.rulebook.armoury
    ]
    Team.objects.bulk_create(teams)
    LedgerEntry.objects.bulk_create(starts)


def create_successors(circuit: Circuit, game: str, teams: Sequence[int]) -> list[int]:
    """In an empty circuit, a fresh team with the names, crest, roster and player of each of these. Returns the ids."""
    inherited = ("crest_code", "counter_names", "name", "motto", "roster", "owner", "computer", "on_paper")
    # A default crest comes from a team's id, so the successor must have it written down.
    old = {
        pk: (code or default_crest(pk).code, json.dumps(names), *rest)
        for pk, code, names, *rest in Team.objects.filter(pk__in=teams).values_list("pk", *inherited)
    }
    template = Team(game=game, circuit=circuit)
    start = None
    if template.rulebook.armoury:
        start = new_entry(template, LedgerEntry.Kind.START, circuit.starting_money, "Starting money")
    insert_rows(template, inherited, [old[pk] for pk in teams])
    made = list(circuit.teams.values_list("pk", flat=True))
    if start:
        insert_rows(start, ("team",), [(pk,) for pk in made])
    return made
