"""Writing on a sheet. Every tap is saved under the sheet's lock, once, and is never removed from its log."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from django.db import transaction
from msgspec import Meta

from core.names import clean_name
from core.refusals import Conflict, Refusal
from games.rules.basics import Json, Side, read
from games.rules.status_sheet import Mark, SheetDice
from leagues.access import Visitor
from leagues.models import Fixture
from matches.broadcast import announce_change
from tabletop.access import lock_sheet
from tabletop.models import LONGEST_NOTE, Sheet, Tap
from tabletop.queries.rules import Opened
from tabletop.queries.sheets import why_closed

MOST_TAPS = 3000
MOST_NOTES = 100


class Undo(Mark, frozen=True, tag="undo"):
    key: Annotated[str, Meta(pattern=r"^[\w-]+\Z")]


class Erase(Undo, frozen=True, tag="erase"):
    pass


class Note(Mark, frozen=True, tag="note"):
    text: str


class Equip(Mark, frozen=True, tag="equip"):
    side: Side
    counter: Annotated[int, Meta(ge=1)]
    weapon: str


class Unequip(Equip, frozen=True, tag="unequip"):
    pass


@transaction.atomic
def tap_sheet(user: Visitor, sheet: Sheet, *, key: str, seq: int, action: Json, phone: str = "") -> Sheet:
    """Save one tap, unless its `key` has been saved before. `seq` is how much of the log the phone had seen."""
    sheet = lock_sheet(user, sheet)
    if earlier := sheet.taps.filter(key=key).first():
        if earlier.action not in (action, {}):
            raise Conflict("key_reused", "That key was already used for a different tap.")
        return sheet
    if sheet.seq >= MOST_TAPS:
        raise Refusal("sheet_full", f"A sheet holds {MOST_TAPS:,} taps at most. Finish this game on paper.")
    tap = Tap(sheet=sheet, seq=sheet.seq + 1, key=key, phone=phone, user_id=user.pk, action=action)
    kind = action.get("type")
    if kind not in ("note", "erase") and (closed := why_closed(sheet)):
        raise Conflict("closed", closed)
    write = WRITERS.get(kind) if isinstance(kind, str) else None
    if write:
        write(sheet, tap)
    else:
        _play(sheet, tap, seq)
    tap.save()
    sheet.seq = tap.seq
    sheet.save()
    announce_change(f"sheet:{sheet.code}")
    return sheet


def _play(sheet: Sheet, tap: Tap, seen: int) -> None:
    steps = sheet.taps.filter(kind=Tap.Kind.PLAY, struck=False)
    since = steps.filter(seq__gt=seen).defer("state_before")
    unseen = [step for step in since if not (tap.phone and step.phone == tap.phone)]
    # Two players who both write down one blow, or both end one round, mean it once.
    if any(step.action == tap.action for step in unseen):
        raise Conflict("done_elsewhere", "The other phone has just done the same, so it was not done twice.")
    opened = Opened(sheet)
    rules, before = opened.rules, opened.state
    occasion = rules.occasion(before, tap.action)
    dice = SheetDice(bytes.fromhex(sheet.secret), f"{occasion}:{steps.filter(occasion=occasion).count()}")
    step = rules.apply(before, tap.action, dice)
    if dice.rolls and any(earlier.passes_turn for earlier in unseen):
        raise Conflict("stale", "The other phone moved the game on first, so this was not rolled.")
    tap.kind, tap.state_before = Tap.Kind.PLAY, sheet.state
    tap.events = msgspec.json.decode(msgspec.json.encode(step.events))
    tap.dice, tap.occasion = len(dice.rolls), occasion if dice.rolls else ""
    tap.passes_turn = (before.round, before.turn) != (step.state.round, step.state.turn)
    if not opened.begun:
        _begin(sheet, opened)
    sheet.state = rules.dump(step.state)
    if outcome := step.state.outcome:
        tally = rules.game.tally(step.state)
        sheet.winner, sheet.pieces = outcome.winner, msgspec.to_builtins(tally.pieces)
        sheet.blue_kills, sheet.red_kills = tally.kills["blue"], tally.kills["red"]


def _begin(sheet: Sheet, opened: Opened) -> None:
    sheet.options, sheet.rules_version, sheet.setup = opened.options, opened.book.version, opened.setup
    # The players may share one phone, so a deadline must not forfeit the one who never opened the sheet.
    Fixture.objects.filter(sheets=sheet).update(blue_turned_up=True, red_turned_up=True)


def _undo(sheet: Sheet, tap: Tap) -> None:
    """The step stays in the log, for both players to see."""
    key = read(tap.action, Undo, "That action").key
    steps = sheet.taps.filter(kind=Tap.Kind.PLAY, struck=False)
    last = steps.last()
    if last is None or not steps.filter(key=key).exists():
        raise Conflict("nothing_to_undo", "That step is not on the sheet, so there is nothing to undo.")
    if last.key != key:
        raise Conflict("not_last", "Something else has been done since, and only the last step can be undone.")
    last.struck = True
    last.save(update_fields=["struck"])
    sheet.state = last.state_before
    sheet.winner, sheet.blue_kills, sheet.red_kills, sheet.pieces = "", 0, 0, []
    if not sheet.state:
        sheet.setup = None
    dice = " That roll will show the same dice if it is made again." if last.dice else ""
    tap.kind, tap.events = Tap.Kind.UNDO, [{"type": "undo", "text": f"Undone: {last.events[0]['text']}{dice}"}]


def _note(sheet: Sheet, tap: Tap) -> None:
    text = clean_name(read(tap.action, Note, "That action").text, "A note", LONGEST_NOTE)
    if sheet.taps.filter(kind=Tap.Kind.NOTE, struck=False).count() >= MOST_NOTES:
        raise Refusal("too_many_notes", f"A sheet holds {MOST_NOTES} notes at most. Erase one first.")
    tap.kind, tap.events = Tap.Kind.NOTE, [{"type": "note", "text": text}]


def _erase(sheet: Sheet, tap: Tap) -> None:
    key = read(tap.action, Erase, "That action").key
    if not sheet.taps.filter(kind=Tap.Kind.NOTE, key=key, struck=False).update(struck=True, events=[], action={}):
        raise Conflict("no_such_note", "That note is no longer on the sheet.")
    tap.kind = Tap.Kind.ERASE


def _change_gear(sheet: Sheet, tap: Tap) -> None:
    taking = tap.action["type"] == "equip"
    mark = read(tap.action, Equip if taking else Unequip, "That action")
    opened = Opened(sheet)
    if opened.begun:
        raise Conflict("begun", "Gear does not change hands once the game has begun.")
    gear = opened.gear
    if gear is None or mark.counter > len(gear.rosters[mark.side].counters):
        raise Refusal("no_such_counter", "This game has no such counter to carry a weapon.")
    name = gear.rosters[mark.side].counters[mark.counter - 1].name
    weapon = opened.gear_tables.weapon(mark.weapon)
    if taking and weapon and weapon in gear.offers(mark.side):
        sheet.loadouts[mark.side] = gear.add(mark.side, mark.counter, weapon)
    elif not taking and weapon and weapon.slug in gear.lineup(mark.side).loadout[mark.counter - 1]:
        sheet.loadouts[mark.side] = gear.remove(mark.side, mark.counter, weapon)
    else:
        raise Conflict("no_such_weapon", f"{name} has no such weapon to {'take' if taking else 'put down'}.")
    text = f"{mark.side.title()}'s {name} {'takes' if taking else 'puts down'} the {weapon.name}."
    tap.kind, tap.events = Tap.Kind.GEAR, [{"type": "gear", "text": text}]


# What is the same in every game. Any other action is a step of play, which the game's own sheet reads.
WRITERS: dict[str, Callable[[Sheet, Tap], None]] = {
    "undo": _undo,
    "note": _note,
    "erase": _erase,
    "equip": _change_gear,
    "unequip": _change_gear,
}
