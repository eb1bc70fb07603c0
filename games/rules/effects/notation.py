"""Effects as a cell of a table holds them: each one's key and then its numbers, as in `burn 2 2, knock_back 1`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from games.rules.effects.base import Effect
from games.rules.effects.catalogue import EFFECTS, counted
from games.rules.errors import Malformed

LONGEST = 200
BETWEEN_EFFECTS = re.compile(r"[,;\n]")
WORD_AND_NUMBERS = re.compile(r"(?P<word>[^\d+−-]+(?:-[^\d+−-]+)*)?(?P<numbers>.*)", re.DOTALL)
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]+")


def read_effects(text: str) -> list[Effect]:
    """An effect may also go by its name, in any letter case. Raises `Malformed` with a sentence for its writer."""
    if len(text) > LONGEST:
        raise Malformed(f"Effects may take {LONGEST} characters at most.")
    found = [_read_one(part.strip()) for part in BETWEEN_EFFECTS.split(text) if part.strip()]
    keys = [each.key for each in found]
    if twice := next((each for each in found if keys.count(each.key) > 1), None):
        raise Malformed(f"{twice.name} is there twice. Give each effect once.")
    return in_order(found)


def write_effects(effects: Iterable[Effect]) -> str:
    return ", ".join(" ".join([each.key, *map(str, each.values)]) for each in in_order(effects))


def in_order(effects: Iterable[Effect]) -> list[Effect]:
    return sorted(effects, key=lambda each: list(EFFECTS).index(each.key))


def example(definition: type[Effect]) -> str:
    return write_effects([definition(*(number.usual for number in definition.numbers()))])


def _read_one(part: str) -> Effect:
    written = WORD_AND_NUMBERS.fullmatch(part)
    assert written
    definition = _named(written["word"] or part)
    wanted, given = definition.numbers(), written["numbers"].split()
    if len(given) != len(wanted) or not all(map(WHOLE_NUMBER.fullmatch, given)):
        labels = f" ({', '.join(number.label.lower() for number in wanted)})" if wanted else ""
        takes = counted(len(wanted), "whole number") if wanted else "no number"
        raise Malformed(f"{definition.name} takes {takes}{labels}, as in “{example(definition)}”.")
    for number, value in zip(wanted, map(int, given), strict=True):
        if not number.least <= value <= number.most:
            raise Malformed(f"{definition.name}: “{number.label}” must be from {number.least} to {number.most}.")
    return definition(*map(int, given))


def _named(word: str) -> type[Effect]:
    known = {_letters(name): each for each in EFFECTS.values() for name in (each.name, each.key)}
    if _letters(word) in known:
        return known[_letters(word)]
    alike = get_close_matches(_letters(word), known, n=1, cutoff=0.7)
    hint = f"Did you mean “{example(known[alike[0]])}”?" if alike else f"The effects are: {', '.join(EFFECTS)}."
    raise Malformed(f"There is no effect called {word.strip()[:40]!r}. {hint}")


def _letters(word: str) -> str:
    return re.sub(r"[\s_:-]", "", word.casefold())
