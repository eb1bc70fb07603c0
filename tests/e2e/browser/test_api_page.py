from playwright.sync_api import expect


def test_a_request_can_be_tried_from_the_api_page(site, visitor):
    page = visitor(site.player())
    page.goto("/api/v1/docs/")
    page.get_by_placeholder("Filter by tag").fill("teams")
    route = page.locator("#operations-teams-teams_create")
    route.wait_for()
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Try it out").click()
    route.locator("textarea").fill('{"name": "Tin Hats", "game": "arena"}')
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text('"money": 350')
