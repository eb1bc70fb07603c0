"""What makes a team its player's own: its crest, its motto and the names of its counters."""

import re
import unicodedata
from collections.abc import Mapping

from django.db import transaction

from accounts.models import User
from core.names import clean_name, name_key
from core.refusals import Conflict, Refusal
from teams.access import require_manager
from teams.models import LONGEST_COUNTER_NAME, LONGEST_MOTTO, Team
from teams.queries.identity import named_counters

# A match writes a counter's side and number in or beside these, so a name that held them could forge its own.
BRACKETS_AND_QUOTES = re.compile('[()"“”„‟″ʺ❨-❫⦅⦆⸨⸩﴾﴿]')
SIDE_AND_NUMBER = re.compile(r"\b(blue|red)(\W*\d|['’]s\b)")


@transaction.atomic
def set_identity(
    user: User,
    team: Team,
    crest: Mapping[str, str] | None = None,
    motto: str | None = None,
    counter_names: Mapping[str, str] | None = None,
) -> None:
    """Whatever is not given stays, also within `crest` and `counter_names`. An empty motto or name takes it away."""
    require_manager(user, team)
    fields = ["crest_code", "motto", "counter_names"]
    team.refresh_from_db(fields=[*fields, "hidden"], from_queryset=Team.objects.select_for_update(no_key=True))
    if team.hidden:
        raise Conflict("hidden", "The site's owner has hidden this team, so its looks and names cannot be changed.")
    code = team.crest.changed(crest).code if crest else team.crest_code
    words = team.motto if motto is None else check_motto(motto)
    names = _with_names(team, counter_names) if counter_names else team.counter_names
    team.crest_code, team.motto, team.counter_names = code, words, names
    team.save(update_fields=fields)


def check_motto(text: str) -> str:
    return clean_name(text, "A motto", LONGEST_MOTTO) if text.strip() else ""


def check_counter_name(text: str) -> str:
    if not text.strip():
        return ""
    name = clean_name(text, "A counter's name", LONGEST_COUNTER_NAME)
    if BRACKETS_AND_QUOTES.search(name + _as_seen(name)):
        raise Refusal("bad_name", "A counter's name cannot hold round brackets or double quotation marks.")
    if SIDE_AND_NUMBER.search(_as_seen(name)):
        raise Refusal("bad_name", f"“{name}” reads as one of a side's counters. Choose another name.")
    return name


def _with_names(team: Team, changes: Mapping[str, str]) -> dict[str, str]:
    printed = {counter.key: counter.name for counter, _ in named_counters(team)}
    if unknown := [key for key in changes if key not in printed]:
        raise Refusal("no_such_counter", f"There is no counter “{unknown[0][:40]}”. They are: {', '.join(printed)}.")
    wanted = team.counter_names | {key: check_counter_name(text) for key, text in changes.items()}
    names = {key: wanted[key] for key in printed if wanted.get(key) and wanted[key] != printed[key]}
    for key, name in names.items():
        others = [names.get(other, printed[other]) for other in printed if other != key]
        if _as_seen(name) in map(_as_seen, others):
            raise Refusal("name_taken", f"Two counters cannot both be called {name}.")
    return names


def _as_seen(name: str) -> str:
    """Without letter case, look-alike forms, or characters that take up no room."""
    return "".join(letter for letter in name_key(name) if unicodedata.category(letter) != "Cf")
