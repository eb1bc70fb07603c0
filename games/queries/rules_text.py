"""Turns a game's page in `docs/rules/` into the site's rules page, so that the rules are written once."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from html import unescape

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from msgspec import Struct

from games.boards.pictures import artist_of
from games.rules.basics import Json
from games.rules.registry import GAMES

MARKS = "Printed|Ruling|Our design|House rule"
TABLE = re.compile(r"<!-- table: ([a-z-]+) -->.*?<!-- /table -->", re.DOTALL)
PHRASE = re.compile(r"<!-- ([a-z0-9_.-]+) -->(.*?)<!-- / -->", re.DOTALL)


class RulesText(Struct, frozen=True):
    html: SafeString
    # The anchor and title of each main section.
    contents: list[tuple[str, str]]
    # Whether the prose now differs from the file's.
    edited: bool = False


def render_rules(game: str, table: Callable[[str], str], phrases: Mapping[str, str]) -> RulesText:
    """`table` gives the HTML that replaces each table marked `<!-- table: NAME -->`.

    Words between `<!-- NAME -->` and `<!-- / -->` give way to the phrase of that name, if there is one.
    """
    html, contents = _typeset(game)

    def current(marked: re.Match[str]) -> str:
        written = " ".join(marked[2].split())
        now = phrases.get(marked[1], unescape(written))
        return written if now == unescape(written) else f"<mark>{escape(now)}</mark>"

    html = PHRASE.sub(current, html)
    return RulesText(mark_safe(TABLE.sub(lambda marked: table(marked[1]), html)), contents, "<mark>" in html)


def phrases_of(game: str, tables: Json) -> dict[str, str]:
    """Each cell of a listed row, as in `weapons.rifle.range`, and whatever the game words for itself."""
    cells = {
        f"{name}.{row['slug']}.{column}": str(value)
        for name, rows in tables.items()
        if isinstance(rows, list)
        for row in rows
        if isinstance(row, dict) and "slug" in row
        for column, value in row.items()
    }
    return cells | artist_of(game).phrases(tables)


@cache
def _typeset(game: str) -> tuple[str, list[tuple[str, str]]]:
    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse((settings.ASSETS_DIR / "docs" / "rules" / f"{game}.md").read_text(encoding="utf-8"))
    # The page sets its own title.
    tokens = tokens[3:] if tokens[0].tag == "h1" else tokens
    contents = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            title = tokens[index + 1].content
            token.attrSet("id", slugify(title))
            if token.tag == "h2":
                contents.append((slugify(title), title))
        for child in token.children or []:
            for attribute in {"href", "src"} & child.attrs.keys():
                child.attrSet(attribute, _site_address(str(child.attrs[attribute])))
    return _decorate(markdown.renderer.render(tokens, markdown.options, {})), contents


def _site_address(address: str) -> str:
    """Where a link that works in the repository leads on the site."""
    if address.startswith("../../static/"):
        return static(address.removeprefix("../../static/"))
    page, mark, anchor = address.partition("#")
    game = page.removesuffix(".md")
    return reverse("games:rules", args=[game]) + mark + anchor if game in GAMES else address


def _decorate(html: str) -> str:
    def badge(mark: str) -> str:
        return f'<span class="badge mark-{slugify(mark)}">{mark}</span>'

    html = re.sub(
        rf"(<strong>(?:{MARKS})</strong> )([A-Z]\d+)\b", r'\1<a class="rule-number" id="\2" href="#\2">\2</a>', html
    )
    html = re.sub(rf"<strong>({MARKS})</strong>", lambda found: badge(found[1]), html)
    html = re.sub(rf"<td>({MARKS})</td>", lambda found: f"<td>{badge(found[1])}</td>", html)
    # The content security policy forbids the style attributes that align a column.
    html = re.sub(r' style="text-align:\w+"', "", html)
    return html.replace("<th></th>", "<td></td>")
