"""One crest: how it is stored, checked and put into words, and the one that is worn until another is chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from django.urls import reverse

from core.crests.parts import CHOICES, COLOURS, EMBLEMS, PATTERNS, SHAPES
from core.refusals import Refusal

LONGEST_CODE = 80

# Default crests come from these and no later parts, so that none ever changes. No two of the lengths share a factor,
# so neighbouring numbers differ in every part, and a crest comes round again only after 7 x 9 x 16 x 55 numbers.
_SHAPES, _PATTERNS, _EMBLEMS = list(SHAPES)[:7], list(PATTERNS)[:9], list(EMBLEMS)[:16]
_GROUNDS = ("plum", "gold", "forest", "pink", "ink", "orange", "teal", "lilac", "umber", "lime", "slate")
_ON_DARK, _ON_LIGHT = ("gold", "lime", "orange", "pink", "lilac"), ("ink", "teal", "plum", "umber", "forest")


class Crest(NamedTuple):
    shape: str
    pattern: str
    colour: str
    pattern_colour: str
    emblem: str
    emblem_colour: str

    @property
    def code(self) -> str:
        """How it is stored, and its name in an address."""
        return "-".join(self)

    @property
    def url(self) -> str:
        return reverse("teams:crest", args=[self.code])

    @property
    def description(self) -> str:
        """For whoever cannot see it."""
        pattern = "" if self.pattern == "plain" else f" with {self.pattern_colour} {self.pattern}"
        emblem = f"{COLOURS[self.emblem_colour].name} {EMBLEMS[self.emblem].name.lower()}"
        return f"{emblem} on {'an' if self.colour[0] in 'aeiou' else 'a'} {self.colour} {self.shape}{pattern}"

    def changed(self, parts: Mapping[str, str]) -> "Crest":
        for field, key in parts.items():
            if field not in CHOICES:
                raise Refusal("bad_crest", f"A crest has no “{field[:40]}”. Its parts are: {', '.join(CHOICES)}.")
            if key not in CHOICES[field]:
                what = field.replace("_", " ")
                raise Refusal("bad_crest", f"A crest's {what} must be one of: {', '.join(CHOICES[field])}.")
        return self._replace(**parts)


def read_crest(code: str) -> Crest | None:
    keys = code.split("-")
    if len(keys) != len(CHOICES) or any(key not in parts for key, parts in zip(keys, CHOICES.values(), strict=True)):
        return None
    return Crest(*keys)


def default_crest(number: int) -> Crest:
    ground = number % len(_GROUNDS)
    partners = _ON_LIGHT if ground % 2 else _ON_DARK
    pattern, partner = _PATTERNS[number * 4 % len(_PATTERNS)], partners[number % len(partners)]
    return Crest(
        shape=_SHAPES[number % len(_SHAPES)],
        pattern=pattern,
        colour=_GROUNDS[ground],
        pattern_colour=partner,
        emblem=_EMBLEMS[number % len(_EMBLEMS)],
        # With no pattern, the second colour would otherwise not show.
        emblem_colour=partner if pattern == "plain" else "cream",
    )
