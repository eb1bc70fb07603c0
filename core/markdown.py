"""Users' Markdown. HTML stays text, and pictures are left out, since they would be fetched from other sites."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import escape, urlize
from markdown_it import MarkdownIt
from markdown_it.token import Token

# A heading would upset the outline of the page around it.
LEFT_OUT = ["image", "heading", "lheading"]


def to_html(text: str) -> str:
    return _markdown.render(text)


def to_plain_text(text: str, *, site: str = "", with_addresses: bool = True) -> str:
    """The words without their marks. A link's address follows its words, so that it still works in an email.

    `site` goes before an address that is only a path.
    """
    lines = []
    for block in _markdown.parse(text):
        if block.children is not None:
            lines.append(_words(block.children, site, with_addresses))
        elif block.content:
            lines.append(block.content.rstrip())
    return "\n".join(lines)


def _words(tokens: Sequence[Token], site: str, with_addresses: bool) -> str:
    words, address = "", ""
    for token in tokens:
        if token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close" and with_addresses and not words.endswith(address):
            is_path = address.startswith("/") and not address.startswith("//")
            words += f" ({site if is_path else ''}{address})"
        words += "\n" if token.type.endswith("break") else token.content
    return words


def _open_link(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: dict[str, bool]) -> str:
    env["in_link"] = True
    tokens[place].attrSet("rel", "nofollow")
    return renderer.renderToken(tokens, place, options, env)


def _close_link(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: dict[str, bool]) -> str:
    env["in_link"] = False
    return "</a>"


def _text(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: dict[str, bool]) -> str:
    """An address that was simply pasted in is a link too."""
    content = tokens[place].content
    return escape(content) if env.get("in_link") else urlize(content, nofollow=True, autoescape=True)


_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable(LEFT_OUT)
_markdown.add_render_rule("link_open", _open_link)
_markdown.add_render_rule("link_close", _close_link)
_markdown.add_render_rule("text", _text)
