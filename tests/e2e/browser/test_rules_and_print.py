import re

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES

PIXELS_TO_A_MM = 96 / 25.4


@pytest.mark.parametrize("game", GAMES)
def test_each_sheet_prints_on_one_page_of_either_paper_at_the_chosen_size(visitor, game):
    page = visitor()
    page.goto(f"/games/{game}/print/")
    for size in (22, 17):
        page.get_by_label("Square size").select_option(str(size))
        expect(page.locator(f".kit--{size}")).to_be_visible()
        ground = page.locator(".sheet > svg rect").first
        squares = int(ground.get_attribute("width"))
        assert ground.bounding_box()["width"] / squares / PIXELS_TO_A_MM == pytest.approx(size, abs=0.1)
        for paper in ("A4", "Letter"):
            pages = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
            assert pages == page.locator(".sheet").count()
