"""The one way in which the site's owner changes what a user made: checked, done, logged and told together."""

from types import ModuleType

from django.db import transaction

from accounts.models import User
from core.names import clean_name
from core.refusals import Conflict, Refusal
from moderation.access import require_site_owner
from moderation.models import MESSAGES, Act, Complaint, Kind, LogLine
from moderation.queries.complaints import waiting
from moderation.queries.things import ACTS, Thing, find_thing
from moderation.services import boards, leagues, messages, players, teams
from moderation.services.complaints import close
from moderation.services.log import clean_reason, tell

# Each has `lock`, and a function for every act that its kind allows.
MODULES: dict[Kind, ModuleType] = {
    Kind.LEAGUE: leagues,
    Kind.TEAM: teams,
    Kind.BOARD: boards,
    Kind.PLAYER: players,
    **dict.fromkeys(MESSAGES, messages),
}
# What the log says, and what its makers are told after "The site's owner has".
SENTENCES = {
    Act.HIDE: ("Hid {it}", "hidden {yours}"),
    Act.SHOW: ("Stopped hiding {it}", "stopped hiding {yours}"),
    Act.RENAME: ("Renamed {it} to “{name}”", "renamed {yours} to “{name}”"),
    Act.CLEAR: ("Cleared the crest and words of {it}", "cleared the crest and words of {yours}"),
    Act.REASSIGN: ("Handed {it} to", "handed {yours} to another player"),
    Act.DELETE: ("Deleted {it}", "deleted {yours}"),
}
OF_PLAYERS = {Act.HIDE: ("Shut out", "closed your account"), Act.SHOW: ("Let back in", "reopened your account")}


@transaction.atomic
def moderate(
    user: User, kind: Kind, pk: int, act: Act, *, name: str = "", username: str = "", reason: str = ""
) -> LogLine:
    """`name` is for renaming, and `username` for reassigning. Any act but showing closes the thing's reports."""
    require_site_owner(user)
    if act not in ACTS[kind]:
        raise Refusal("no_such_act", f"The acts for this {kind.label} are: {', '.join(ACTS[kind])}.")
    reason = clean_reason(reason)
    module = MODULES[kind]
    module.lock(find_thing(kind, pk).row)
    thing = find_thing(kind, pk)
    if act not in thing.acts:
        raise Conflict("already_done", f"That {thing.noun} is {'already' if thing.hidden else 'not'} hidden.")
    heir = _find_heir(username) if act == Act.REASSIGN else None
    if act == Act.RENAME:
        name = module.rename(thing.row, name)
    elif heir:
        module.reassign(thing.row, heir)
    else:
        getattr(module, act)(thing.row)
    if act != Act.SHOW:
        close(waiting().filter(kind=kind, thing=pk), Complaint.Status.UPHELD)
    logged, told = _sentences(thing, act, name)
    tell([maker for maker in thing.makers if maker not in (user, heir)], f"The site’s owner has {told}", reason)
    if heir and heir != user:
        tell([heir], f"The site’s owner has handed you the {thing.noun} “{thing.name}”")
    about = heir or (thing.makers[0] if kind in (Kind.PLAYER, *MESSAGES) else None)
    return LogLine.objects.create(by=user, kind=kind, thing=pk, text=logged, about=about, reason=reason)


def _find_heir(username: str) -> User:
    username = clean_name(username, "A username", 150)
    heir = User.objects.filter(username__iexact=username, is_active=True, is_guest=False).first()
    if heir is None:
        raise Refusal("no_such_user", f"Nobody has signed up as {username}.")
    return heir


def _sentences(thing: Thing, act: Act, name: str) -> tuple[str, str]:
    """Neither ever holds a message's words."""
    logged, told = (OF_PLAYERS if thing.kind == Kind.PLAYER else SENTENCES)[act]
    it, yours = f"the {thing.noun} “{thing.name}”", f"your {thing.noun} “{thing.name}”"
    if thing.kind in MESSAGES:
        it, yours = f"one {thing.noun} by", f"one of your {thing.noun}s"
    return logged.format(it=it, name=name), told.format(yours=yours, name=name)
