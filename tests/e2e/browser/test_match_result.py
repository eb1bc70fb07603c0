"""The result screen, as each kind of viewer meets it."""

from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish

BEST = """async ([tally, own, victor]) => {
    const folder = document.querySelector("script[src*=match_page]").src;
    const { drawBestCounter } = await import(new URL("best_counter.js", folder));
    return drawBestCounter({}, tally, own, victor)?.at(-1).querySelector("b").textContent;
}"""


def offers(board):
    return board.part("result").locator(".actions").locator("a:visible, button:visible")


def test_winner_loser_and_spectator_each_get_their_own_result(site, visitor, check_accessible, check_fits):
    match = Skirmish(site).finished()
    winner, loser = (ArenaPage(visitor(player, phone=True), match.id) for player in (match.blue, match.red))
    watcher = ArenaPage(visitor(), match.id)
    for board, heading, mood, purses in (
        (winner, "You win!", "won", ["You", "Shamblers"]),
        (loser, "You lose", "lost", ["Tin Hats", "You"]),
        (watcher, "Blue wins", "won", ["Tin Hats", "Shamblers"]),
    ):
        expect(board.page.get_by_role("dialog", name=heading)).to_have_attribute("data-mood", mood)
        expect(board.part("result-winner")).to_have_text("Victory for Tin Hats")
        expect(board.part("result-crest-red")).to_be_hidden()
        expect(board.page.locator(".result__holder")).to_have_text(purses)
        expect(board.part("result").get_by_role("table")).to_have_count(0)
        expect(board.part("result").get_by_role("link", name="Sign up")).to_have_count(0)
        expect(offers(board).last).to_be_in_viewport(ratio=1)
        check_accessible(board.page)
    check_fits(winner.page)
    expect(offers(loser)).to_contain_text(["Rematch", "Go shopping"])

    watcher.page.get_by_role("tab", name="Summary").press("ArrowRight")
    expect(watcher.page.get_by_role("row", name="Little Joe")).to_be_visible()
    watcher.page.keyboard.press("ArrowLeft")
    watcher.button("Watch the replay").click()
    expect(watcher.part("result")).to_be_hidden()
    expect(watcher.part("step")).to_have_text("Step 0 of 6")


def test_the_best_counter_is_your_own_or_else_the_winners(site, visitor):
    page = ArenaPage(visitor(), Skirmish(site).id).page
    figures = {"Idler": ("blue", 0, 0, 0), "Gunner": ("blue", 0, 3, 40), "Runner": ("blue", 1, 0, 0)}
    figures |= {"Bruiser": ("red", 0, 0, 30), "Killer": ("red", 0, 1, 5)}
    tally = [
        {"name": name, **dict(zip(("side", "captures", "kills", "damage"), row, strict=True))}
        for name, row in figures.items()
    ]
    assert page.evaluate(BEST, [tally, "red", "blue"]) == "Killer"
    assert page.evaluate(BEST, [tally, None, "red"]) == "Killer"
    assert page.evaluate(BEST, [tally, None, None]) == "Runner"
    assert page.evaluate(BEST, [tally[:1], "blue", "blue"]) is None


def test_a_shared_screen_names_the_side_and_only_throws_confetti_if_motion_is_welcome(site, visitor):
    match = Skirmish(site, shared=True)
    boards = [ArenaPage(visitor(match.blue, reduced_motion=wish), match.id) for wish in ("no-preference", "reduce")]
    for board in boards:
        board.settle()
        board.part("confetti").evaluate(
            "sky => new MutationObserver(() => { window.confetti = true }).observe(sky, { childList: true })"
        )
    match.blue.post(f"matches/{match.id}/resign/")
    for board in boards:
        expect(board.page.get_by_role("dialog", name="Red wins")).to_be_visible()
        expect(board.page.locator(".result__purse")).to_have_count(0)
    assert [board.page.evaluate("window.confetti") for board in boards] == [True, None]


def test_a_guest_signs_up_from_the_result_and_comes_back_to_it(site, visitor):
    page = visitor(phone=True)
    page.goto("/")
    page.get_by_role("form", name="The Arena campaign").get_by_role("button").tap()
    guest = ArenaPage(page)
    guest.settle()
    guest.menu("Resign")
    guest.agree()
    offer = guest.part("result").get_by_role("link", name="Sign up to keep it")
    expect(offer).to_be_in_viewport(ratio=1)
    offer.tap()
    page.locator("[name=username]").fill(f"guest-{guest.match}")
    for field in page.locator("[type=password]").all():
        field.fill("a long and unusual phrase")
    page.locator("main button.primary").tap()
    expect(page.get_by_role("dialog", name="You lose")).to_contain_text("Try again")
    expect(offer).to_have_count(0)


def test_a_refused_rematch_is_explained_on_the_result(site, visitor):
    match = Skirmish(site).finished()
    site.shell(f"User.objects.filter(username={match.red.username!r}).update(is_active=False)")
    blue = ArenaPage(visitor(match.blue, allow=["status of 409"]), match.id)
    blue.button("Rematch").click()
    expect(blue.part("result").get_by_role("alert")).to_contain_text("there can be no rematch")
