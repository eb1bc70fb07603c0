"""Playing The Arena with a mouse."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.arena.terrain import terrain_of, walking_steps
from games.rules.geometry import square_name
from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish
from tests.support.site import wait_until

RUNNER = "b3"


def dash(state, advice):
    """The runner's best leg towards the flag, or home with it, that meets no enemy."""
    scenery, runner = state["scenery"], state["position"]["pieces"][RUNNER]
    goal = scenery["bases"]["blue" if runner["carrying"] else "red"]
    steps = walking_steps(terrain_of(tuple(scenery["rows"])), tuple(goal))
    legs = [move["to"] for move in advice["pieces"][RUNNER]["moves"] if not move["combats"]]
    to = min(legs, key=lambda square: steps[tuple(square)], default=None)
    return {"type": "move", "piece": RUNNER, "to": to} if to else {"type": "end"}


def test_two_browsers_play_to_a_capture_through_a_lost_connection_and_see_the_payout(site, visitor):
    first, second = site.player(), site.player()
    teams = (
        first.team("Tin Hats", roster="marines", buy=["sword"]),
        second.team("Shamblers", roster="zombies", buy=["chainsaw"]),
    )
    match = first.start_match(second, teams=teams, options={"map": "pit"})
    blue, red = ArenaPage(visitor(first), match), ArenaPage(visitor(second), match)
    blue.play({"type": "end"})
    red.play({"type": "end"})

    red.page.context.set_offline(True)
    expect(red.part("offline")).to_be_visible()
    state = blue.settle()
    while state["turn"] == "blue":
        state = blue.play(dash(state, first.get(f"matches/{match}/advice/")["advice"]))
    red.page.context.set_offline(False)
    expect(red.part("prompt")).to_contain_text("Your turn")
    expect(red.page).to_have_title(re.compile("^Your turn"))
    expect(red.piece(RUNNER)).to_have_attribute("data-square", square_name(state["position"]["pieces"][RUNNER]["at"]))

    while state["status"] == "live":
        if state["turn"] == "red":
            state = red.play({"type": "end"})
        else:
            state = blue.play(dash(state, first.get(f"matches/{match}/advice/")["advice"]))

    assert state["result"]["reason"] == "capture"
    for player, heading in ((blue, "You win!"), (red, "You lose")):
        expect(player.page.get_by_role("dialog", name=heading)).to_contain_text("Blue takes the loser's $290")
        expect(player.page.locator(".result__money")).to_have_text(["+$290 now $610", "−$190 now $100"])
        expect(player.part("result-best")).to_contain_text("Sticky Waho brought the flag home.")
        player.show_numbers()
        expect(player.page.get_by_role("row", name="Sticky Waho").get_by_role("cell").last).to_have_text("1")
    assert [
        player.get(f"teams/{team['id']}/")["money"] for player, team in zip((first, second), teams, strict=True)
    ] == [610, 100]


def test_a_guest_finishes_a_game_against_the_computer_and_verifies_its_dice(visitor):
    page = visitor()
    page.goto("/")
    page.get_by_role("form", name="Play The Arena now").get_by_role("button", name="Play the computer").click()
    page.get_by_role("button", name="Start the match").click()
    guest = ArenaPage(page)
    guest.play({"type": "end"})
    guest.await_turn()
    expect(guest.part("hint")).to_contain_text("Keep some guns near your flag")
    guest.button("No more hints").click()
    expect(guest.part("hint")).to_be_hidden()

    # One move and then no more, so that the computer soon wins.
    guest.play(guest.plan()[0])
    while guest.await_turn()["status"] == "live":
        guest.play({"type": "end"})

    guest.verify_dice()
    rolls = len(page.request.get(f"/api/v1/matches/{guest.match}/record/").json()["dice"])
    expect(guest.part("verdict")).to_contain_text(re.compile(f"{rolls} rolls? checked.*that this browser saw"))


def test_a_move_shows_its_path_and_dangers_and_can_be_undone(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    blue = ArenaPage(visitor(match.blue), match.id)
    start = square_name(blue.settle()["position"]["pieces"][RUNNER]["at"])
    blue.point_at(blue.piece(RUNNER))
    legal = [action for action in blue.state()["legal_actions"] if action.get("piece") == RUNNER]
    expect(blue.page.locator(".mark")).to_have_count(len(legal))
    blue.page.mouse.move(*blue.centre(blue.mark((3, 1))))
    expect(blue.part("card")).to_contain_text(re.compile(r"Combat with .*: \d+% to deal 1, \d+% to take \d"))
    expect(blue.page.locator(".board__path")).to_have_count(1)

    blue.point_at(blue.mark((3, 1)))
    expect(blue.piece(RUNNER)).to_have_attribute("data-square", "D2")
    blue.settle()
    blue.button("Undo").click()
    expect(blue.piece(RUNNER)).to_have_attribute("data-square", start)
    expect(blue.part("log")).not_to_contain_text("D2")
    expect(blue.button("Undo")).to_be_disabled()


def test_a_counter_in_combat_is_told_what_breaking_off_costs(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    match.act("move", piece=RUNNER, to=[3, 1])
    match.skip_to("red", "move")
    red = ArenaPage(visitor(match.red), match.id)
    engaged = next(
        id for id, piece in red.settle()["position"]["pieces"].items() if piece["in_combat"] and id[0] == "r"
    )
    red.choose(engaged)
    expect(red.part("prompt")).to_contain_text("breaking off costs 1–6 HP")
    expect(red.page.locator(".shade--threat")).to_have_attribute("d", "")
    red.button("Danger").click()
    expect(red.page.locator(".shade--threat")).not_to_have_attribute("d", "")


def test_a_dragged_counter_stacks_and_either_of_the_pair_can_be_picked(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    blue = ArenaPage(visitor(match.blue), match.id)
    state, mouse = blue.settle(), blue.page.mouse
    mouse.move(*blue.centre(blue.piece(RUNNER)))
    mouse.down()
    mouse.move(*blue.centre(blue.piece("b1")), steps=8)
    mouse.up()
    pieces = blue.settle(after=state["seq"])["position"]["pieces"]
    assert pieces[RUNNER]["at"] == pieces["b1"]["at"]

    blue.point_at(blue.piece("b1"))
    blue.button("Choose Little Joe").click()
    expect(blue.part("inspector")).to_contain_text("Little Joe")


def test_a_shot_shows_the_odds_of_the_chosen_gun_and_a_double_click_rolls_once(site, visitor):
    match = Skirmish(site).skip_to("blue", "shoot")
    blue = ArenaPage(visitor(match.blue, reduced_motion="no-preference"), match.id)
    state = blue.settle()
    shots = match.blue.get(f"matches/{match.id}/advice/")["advice"]["pieces"]["b1"]["shots"]
    shot = next(shot for shot in shots if shot["gun"] == "pistol")
    target = blue.centre(blue.piece(shot["target"]))
    blue.page.mouse.move(*target)
    expect(blue.part("card")).to_contain_text("with the Bazooka")
    expect(blue.part("card")).to_contain_text("Splash on")
    blue.button(re.compile("^Pistol")).click()
    blue.page.mouse.move(*target)
    expect(blue.part("card")).to_contain_text(f"{shot['hit']:.0%} to hit with the Pistol")

    blue.page.mouse.dblclick(*target)
    assert blue.settle(after=state["seq"])["seq"] == state["seq"] + 1
    line = blue.part("log").locator('[data-event="shot"]')
    expect(line).to_contain_text(re.compile(r"\d \+ Accuracy 4 .* \d \+ Speed"))
    first, second = match.blue.get(f"matches/{match.id}/record/")["dice"]
    expect(line.get_by_role("img", name=f"Blue rolls {first}").locator(".die__pip")).to_have_count(first)
    expect(line.get_by_role("img", name=f"Red rolls {second}").locator(".die__pip")).to_have_count(second)
    expect(blue.part("toast")).to_be_empty()


def test_a_double_click_does_not_fire_a_second_counter_at_the_same_target(site, visitor):
    match = Skirmish(site, carriers=("b1", "b3")).skip_to("blue", "shoot")
    blue = ArenaPage(visitor(match.blue), match.id)
    state = blue.settle()
    blue.point_at(blue.piece("r4"))
    blue.settle(after=state["seq"])
    expect(blue.mark(state["position"]["pieces"]["r4"]["at"])).to_have_count(1)
    blue.page.mouse.down(click_count=2)
    blue.page.mouse.up(click_count=2)
    assert blue.settle()["seq"] == state["seq"] + 1


def test_the_flag_is_handed_to_a_neighbour(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    match.act("move", piece=RUNNER, to=[4, 4])
    match.act("move", piece="b1", to=[2, 4])
    match.skip_to("red", "move").skip_to("blue", "move")
    match.act("move", piece="b1", to=[5, 4])
    blue = ArenaPage(visitor(match.blue), match.id)
    blue.play({"type": "move", "piece": RUNNER, "to": [6, 4]})
    expect(blue.page.locator(f'[data-piece="{RUNNER}"]')).to_have_accessible_description(re.compile("the flag"))
    state = blue.play({"type": "give", "piece": RUNNER, "target": "b1"})
    assert state["position"]["flags"]["red"]["carrier"] == "b1"


def test_a_counter_that_stands_on_the_flag_takes_it_with_the_button(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    # In play only a death leaves a counter standing on the flag, and that takes the right dice.
    site.shell(f"""
from msgspec.structs import replace
from matches.queries.setup_cache import cached_setup
match, game = Match.objects.get(code={match.id!r}), cached_setup({match.id!r}).game
state = game.load(match.state)
pieces = (*state.pieces[:2], replace(state.pieces[2], at=(6, 4)), *state.pieces[3:])
match.state = game.dump(replace(state, pieces=pieces))
match.save()
""")
    blue = ArenaPage(visitor(match.blue), match.id)
    assert blue.play({"type": "take", "piece": RUNNER})["position"]["flags"]["red"]["carrier"] == RUNNER


def test_a_shared_screen_plays_both_sides_and_a_double_click_ends_one_phase(site, visitor):
    match = Skirmish(site, shared=True)
    both = ArenaPage(visitor(match.blue), match.id)
    both.settle()
    both.button("Confirm deployment").click()
    expect(both.part("prompt")).to_contain_text("Red's turn")
    both.settle()
    both.page.mouse.down(click_count=2)
    both.page.mouse.up(click_count=2)
    assert both.play({"type": "end"})["seq"] == 2
    expect(both.part("prompt")).to_contain_text("Blue's turn")


def test_players_chat_agree_a_draw_and_meet_in_a_rematch(site, visitor):
    match = Skirmish(site, clock={"kind": "live", "minutes": 30, "increment": 0})
    blue, red = ArenaPage(visitor(match.blue), match.id), ArenaPage(visitor(match.red), match.id)
    expect(blue.part("presence-red")).to_have_text("here")
    expect(blue.part("clock-blue")).to_have_text(re.compile(r"2\d:\d\d"))
    expect(blue.part("clock-red")).to_have_text("30:00")

    def say(text):
        blue.part("chat-text").fill(text)
        blue.page.keyboard.press("Enter")
        expect(blue.part("messages")).to_contain_text(text)

    blue.button("Chat").click()
    say("<b>Good luck</b>")
    red.button("Chat 1 new").click()
    expect(red.part("messages")).to_contain_text("<b>Good luck</b>")
    red.page.get_by_label("Mute my opponent").check()
    expect(red.part("messages")).not_to_contain_text("Good luck")
    say("Hello?")

    blue.menu("Offer a draw")
    blue.agree()
    red.button("Accept the draw").click()
    expect(blue.page.get_by_role("dialog", name="A draw")).to_contain_text("No money changes hands")
    expect(red.part("messages")).not_to_contain_text("Hello?")
    blue.button("Rematch").click()
    blue.page.wait_for_url("**/play/*/")
    red.part("result").get_by_role("button", name="Go to the rematch").click()
    red.page.wait_for_url(blue.page.url)


def test_a_spectator_follows_the_match_with_nothing_to_press(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    watcher = ArenaPage(visitor(), match.id)
    expect(watcher.part("spectators")).to_have_text("1 spectator")
    match.act("move", piece=RUNNER, to=[3, 1])
    expect(watcher.piece(RUNNER)).to_have_attribute("data-square", "D2")
    watcher.choose("b1")
    expect(watcher.part("inspector")).to_contain_text("Bazooka")
    expect(watcher.page.locator(".mark")).to_have_count(0)
    expect(watcher.part("actions").get_by_role("button")).to_have_count(0)


def test_resigning_asks_first(site, visitor):
    match = Skirmish(site)
    red = ArenaPage(visitor(match.red), match.id)
    red.settle()
    red.menu("Resign")
    red.button("Keep playing").click()
    assert red.state()["status"] == "live"
    red.menu("Resign")
    red.agree()
    expect(red.page.get_by_role("dialog", name="You lose")).to_contain_text("Red resigns")


def test_the_board_zooms_and_pans_and_fits_one_screen(site, visitor):
    match = Skirmish(site)
    blue = ArenaPage(visitor(match.blue), match.id)
    blue.settle()
    page, piece = blue.page, blue.piece("r1")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    fitted = piece.bounding_box()
    page.mouse.move(*blue.centre(piece))
    page.mouse.wheel(0, -300)
    wait_until(lambda: piece.bounding_box()["width"] > fitted["width"] + 5, "the wheel zooms in")
    x, y = blue.centre(piece)
    page.mouse.down()
    page.mouse.move(x, y - 200, steps=4)
    page.mouse.up()
    assert blue.centre(piece)[1] < y - 20
    blue.button("Show the whole board").click()
    assert piece.bounding_box() == pytest.approx(fitted)
