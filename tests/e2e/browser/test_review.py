"""A review, from the result screen to playing on."""

import re

from playwright.sync_api import expect


def test_a_player_reads_a_review_by_keyboard_and_plays_on_from_it(site, visitor, check_accessible, check_fits):
    blue = site.player()
    match = blue.start_match(site.player(), "paperfield")
    site.shell(f"from tests.reviews.support import play_out; play_out({match!r}, steps=40)")
    page = visitor(blue, phone=True)
    page.goto(f"/matches/{match}/")
    expect(page.locator(".piece").first).to_be_visible()
    blue.post(f"matches/{match}/resign/")

    page.get_by_role("dialog").get_by_role("link", name="Review the match").tap()

    graph = page.get_by_role("slider")
    expect(graph).to_be_visible(timeout=180_000)
    review = blue.get(f"matches/{match}/review/")
    graph.press("End")
    expect(graph).to_have_attribute("aria-valuetext", "The match ends early: Blue 0%, Red 100%.")
    graph.press("ArrowLeft")
    expect(graph).to_have_attribute("aria-valuenow", str(len(review["swings"])))
    expect(graph).to_have_attribute("aria-valuetext", re.compile(f"^Round {review['swings'][-1]['round']},.*Dice: "))

    point = review["turning_points"][2]
    page.get_by_role("button", name="Turning point 3").press("Enter")
    for name, line in (("As played", "played"), ("The expert", "expert")):
        show = page.get_by_role("button", name=name, exact=True)
        show.evaluate("button => button.scrollIntoView({ block: 'end' })")
        show.tap()
        expect(page.locator("[data-part=frame]")).to_be_in_viewport(ratio=0.95)
        expect(page.locator("[data-part=words] li")).to_have_text(point[line]["words"])
        position = [point, *point[line]["frames"]][-1]["position"]
        for piece, (x, y) in ((piece, one["at"]) for piece, one in position["pieces"].items() if one["at"]):
            expect(page.locator(f".piece[data-id='{piece}']")).to_have_attribute("data-square", f"{chr(65 + x)}{y + 1}")
    page.get_by_text("The graph as a table").tap()
    check_accessible(page)
    check_fits(page)

    page.get_by_label("You play").select_option(point["side"])
    page.get_by_role("button", name="Play from here").tap()
    page.wait_for_url(lambda url: match not in url)
    friendly = f"matches/{page.url.split('/')[-2]}/"
    # The page rolls a die unasked where there is no choice, so the match may already have moved on.
    assert blue.get(f"{friendly}frames/")["frames"][0]["position"] == point["position"]
    assert not blue.get(friendly)["staked"]
