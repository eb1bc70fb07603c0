import re

from tests.support.site import ROOT


def test_every_table_that_can_scroll_can_be_reached_by_keyboard():
    """Whether a table overflows depends on its figures, so a browser test meets the fault only by chance."""
    frames = [
        (template.name, tag)
        for template in (ROOT / "templates").rglob("*.html")
        for tag in re.findall(r"<[^<>]*\btable-wrap\b[^<>]*>", template.read_text())
    ]
    assert frames
    assert [name for name, tag in frames if not ('tabindex="0"' in tag and "aria-label" in tag)] == []
