"""Asking the lab for a run, and calling one off."""

import secrets

import msgspec

from accounts.access import require_admin
from accounts.models import User
from core.refusals import Conflict, Refusal
from games.queries.boards import find_board
from games.queries.options import resolve_options, summarise_options
from games.rules.basics import Json, Level
from games.rules.registry import rulebook
from games.tables.current import current_tables
from workbench.lab.plan import Plan, Scope, entries_for
from workbench.models import Draft, Trial
from workbench.queries.drafts import tables_compared

FEWEST_GAMES, USUAL_GAMES, MOST_GAMES = 16, 200, 4000
MOST_WAITING = 20


def check_size(games: int) -> None:
    if not FEWEST_GAMES <= games <= MOST_GAMES:
        raise Refusal("bad_games", f"A contest may have from {FEWEST_GAMES} to {MOST_GAMES:,} games.")


def start_trial(
    user: User,
    game: str,
    draft: Draft | None = None,
    options: Json | None = None,
    games: int = USUAL_GAMES,
    level: Level = "normal",
    everything: bool = False,
) -> Trial:
    """Compare a draft with today's tables or, with no draft, measure the board that `options` names."""
    require_admin(user)
    check_size(games)
    if draft and draft.published_at:
        raise Conflict("already_published", "This draft has been published, so there is nothing to compare it with.")
    if Trial.objects.filter(status__in=Trial.UNDER_WAY).count() >= MOST_WAITING:
        raise Conflict("lab_full", f"The lab has {MOST_WAITING} runs waiting. Cancel one, or wait for it.")
    values = resolve_options(game, options or {})
    setting = summarise_options(game, values)
    board = find_board(game, values.pop(rulebook(game).board_word))
    before, after = tables_compared(draft) if draft else (current_tables(game), None)
    plan = Plan(
        game=game,
        options=values,
        layout=board.layout,
        before=before,
        after=after,
        level=level,
        games=games,
        seed=secrets.randbelow(2**31),
        everything=everything,
    )
    scope: Scope = "everything" if everything else "touched" if draft else "board"
    return Trial.objects.create(
        game=game,
        draft=draft,
        board=board.slug,
        setting=setting,
        plan=msgspec.to_builtins(plan),
        entries=msgspec.to_builtins(entries_for(plan, scope)),
    )


def cancel_trial(user: User, trial: Trial) -> None:
    """The worker that is running it notices at its next report. A run that has ended stays as it is."""
    require_admin(user)
    Trial.objects.filter(pk=trial.pk, status__in=Trial.UNDER_WAY).update(status=Trial.Status.CANCELLED)
    trial.refresh_from_db()
