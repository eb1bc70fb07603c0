"""The parts of the match page that upper apps fill."""

from django.template import Context, Engine


def render(source, parts):
    loaders = [("django.template.loaders.locmem.Loader", parts)]
    engine = Engine(loaders=loaders, libraries={"slots": "matches.templatetags.slots"})
    return engine.from_string("{% load slots %}" + source).render(Context({"name": "<b>"}))


def test_a_part_sees_the_pages_context_and_a_missing_one_adds_nothing():
    source = '{% include_if_present "there.html" %}|{% include_if_present "absent.html" %}'
    assert render(source, {"there.html": "<i>{{ name }}</i>"}) == "<i>&lt;b&gt;</i>|"


def test_the_slots_can_be_fetched_without_the_page(client, live_match):
    address = live_match.get_absolute_url()
    page, slots = (client.get(url).text for url in (address, f"{address}?slots"))
    for name in ("banner", "next", "menu"):
        assert page.count(f'data-slot="{name}"') == slots.count(f'data-slot="{name}"') == 1
    assert "<html" not in slots
