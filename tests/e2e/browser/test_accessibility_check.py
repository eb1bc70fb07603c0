"""The check that the other tests lean on, on pages that change while it looks."""

import pytest

FADED_BUTTON = """<!doctype html><html lang="en"><title>Sheet</title>
    <style>[aria-disabled] { opacity: 0.3 } .faint { color: #ccc }</style>
    <main><button aria-disabled="true">End turn</button><p>0</p></main>"""
# The audit sees an enabled button with the look of a disabled one, which is gone by the time it reports.
WAKE_DURING_THE_AUDIT = """() => {
    const [button, run] = [document.querySelector("button"), axe.run];
    axe.run = async (options) => {
        axe.run = run;
        button.removeAttribute("aria-disabled");
        button.style.opacity = 0.3;
        const report = await run(options);
        button.style.opacity = 1;
        return report;
    };
}"""
FAINT_AND_TICKING = """() => {
    const clock = document.querySelector("p");
    clock.className = "faint";
    setInterval(() => { clock.title = Date.now(); }, 1);
    clock.textContent = "Ten seconds left";
}"""


@pytest.fixture
def page(browser, check_accessible):
    with browser.new_page() as opened:
        opened.set_content(FADED_BUTTON)
        check_accessible(opened)
        yield opened


def test_a_look_that_the_page_has_already_lost_is_no_fault(page, check_accessible):
    page.evaluate(WAKE_DURING_THE_AUDIT)
    check_accessible(page)
    assert page.get_by_role("button").is_enabled()


def test_a_lasting_fault_is_found_on_a_page_that_never_keeps_still(page, check_accessible):
    page.evaluate(FAINT_AND_TICKING)
    with pytest.raises(AssertionError, match="color-contrast"):
        check_accessible(page)
