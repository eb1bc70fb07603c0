"""A crest as an SVG file. It is made only of our own parts, so it holds nothing that a user typed."""

from core.crests.design import Crest
from core.crests.parts import COLOURS, DARK_COLOURS, EMBLEMS, PATTERNS, SHAPES

INK, PAPER = "#26211c", "#fffbf1"


def draw_crest(crest: Crest) -> str:
    outline, emblem = SHAPES[crest.shape].art, EMBLEMS[crest.emblem]
    # The emblem's own outline keeps it readable whatever colours are chosen.
    line = PAPER if crest.emblem_colour in DARK_COLOURS else INK
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 104 104"'
        ' stroke-linejoin="round" stroke-linecap="round">'
        f'<clipPath id="a"><path d="{outline}"/></clipPath>'
        f'<path d="{outline}" fill="{COLOURS[crest.colour].art}" stroke="{PAPER}" stroke-width="9"/>'
        f'<g clip-path="url(#a)"><path d="{outline}" fill="{COLOURS[crest.colour].art}"/>'
        f'<path d="{PATTERNS[crest.pattern].art}" fill="{COLOURS[crest.pattern_colour].art}" fill-rule="evenodd"/></g>'
        f'<path d="{outline}" fill="none" stroke="{INK}" stroke-width="4.5"/>'
        f'<g stroke="{line}" stroke-width="3.5"><path d="{emblem.art}" fill="{COLOURS[crest.emblem_colour].art}"/>'
        f'<path d="{emblem.lines}" fill="none"/></g></svg>'
    )
