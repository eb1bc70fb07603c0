"""What every game must do, checked by playing it at random on each board and with each choice of options."""

import json
import re
from random import Random

import msgspec
import pytest

from games.rules.basics import LEVELS, SIDES, other
from games.rules.dice import RandomDice, ScriptedDice
from games.rules.effects.base import KINDS
from games.rules.errors import GameOver, Illegal, OutOfTurn, RuleError
from games.rules.gear import GearTables
from games.rules.options import Choice, Number, Switch, read_options
from games.rules.protocol import Ending
from games.rules.record import FORMAT, Replay, read_record
from games.rules.registry import rulebook, rulebooks
from games.rules.rulebook import Lineup
from games.rules.simulation import computer_setup, play_game
from tests.rules.arena.designs import random_tables

NORMAL = dict.fromkeys(SIDES, "normal")
MOST_ACTIONS = 400
every_game = pytest.mark.parametrize("book", rulebooks(), ids=lambda book: book.slug)


def option_choices(book):
    yield {}
    yield from book.presets.values()
    for option in book.options:
        values = []
        if isinstance(option, Choice):
            values = list(option.choices)
        elif isinstance(option, Switch):
            values = [True, False]
        elif isinstance(option, Number):
            values = [option.least, option.least + 3]
        needed = dict([option.only_when] if option.only_when else [])
        yield from (needed | {option.key: value} for value in values if value != option.default)


VARIANTS = [
    pytest.param(
        book, board, options, id=f"{book.slug}-{board.slug}-{'-'.join(f'{k}={v}' for k, v in options.items())}"
    )
    for book in rulebooks()
    for board in book.boards
    for options in option_choices(book)
]


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def some_action(book, game, state, random):
    """Pure chance seldom meets the enemy, so a computer player's moves are mixed in."""
    if random.random() < 0.5:
        return book.computer_actions(game, state, "easy", random)[0]
    kinds = {}
    for action in game.legal_actions(state):
        kinds.setdefault(type(action), []).append(action)
    kind = random.choices(list(kinds.values()), [min(len(actions), 6) for actions in kinds.values()])[0]
    return random.choice(kind)


def near_misses(action, seen, random):
    """The action with one field changed: a square nudged, or a word swapped for one that another action used."""
    for key, value in action.items():
        if isinstance(value, list):
            yield action | {key: [number + random.randint(-2, 2) for number in value]}
        elif key not in ("side", "type"):
            yield action | {key: random.choice(seen).get(key, value)}


def check_legality(game, state, seen, random):
    legal = list(game.legal_actions(state))
    listed = set(legal)
    assert len(listed) == len(legal) > 0
    side = game.to_act(state)
    doubtful = [earlier | {"side": side} for earlier in random.choices(seen, k=3)]
    for action in random.sample(legal, min(len(legal), 4)):
        assert game.read_action(as_json(action)) == action
        game.apply(state, action, RandomDice(random))
        doubtful += near_misses(as_json(action), seen, random)
    for action in map(game.read_action, doubtful):
        if action not in listed:
            dice = RandomDice(random)
            with pytest.raises(Illegal) as refusal:
                game.apply(state, action, dice)
            assert not dice.rolls
            assert_reads_well(str(refusal.value), game.view(state))
    with pytest.raises(OutOfTurn):
        game.apply(state, msgspec.structs.replace(legal[0], side=other(side)), ScriptedDice([]))


def assert_reads_well(text, view):
    assert re.fullmatch(r"[A-Z0-9].*[.!?]", text), text
    assert not set(re.findall(r"[\w-]+", text)) & view["pieces"].keys(), text
    assert not re.search(r"[_\[\]{}]| None\b", text), text


def check_step(game, before, step, rolls, limit):
    state, view = step.state, game.view(step.state)
    assert game.load(game.dump(state)) == state
    assert before.round <= state.round <= (limit or state.round)
    assert (view["round"], view["turn"]) == (state.round, game.to_act(state))
    assert view["winner"] == (state.outcome and state.outcome.winner)
    assert [roll for event in as_json(step.events) for roll in event.get("rolls", [])] == as_json(rolls)
    for event in step.events:
        assert event["type"]
        assert_reads_well(event["text"], view)
    endings = [number for number, event in enumerate(step.events, start=1) if event["type"] == "game_over"]
    assert endings == ([len(step.events)] if state.outcome else [])
    if step.undoable:
        assert (rolls, state.outcome, state.turn, state.round) == ([], None, before.turn, before.round)


@pytest.mark.parametrize(("book", "board", "options"), VARIANTS)
def test_a_random_game_keeps_every_promise_and_replays(book, board, options, request):
    random = Random(request.node.name)
    check_random_game(book, computer_setup(book, NORMAL, options, board.layout), options, random)


def random_arena(random):
    """Random tables on a random board, with every counter laden at random. Few would be a computer's choice."""
    book = rulebook("arena")
    tables, options = random_tables(random), random.choice([{}, book.presets["tournament"]])
    options = read_options(book.options, options | {"mode": random.choice(["flag", "orbs"])})
    by_kind = [[weapon["slug"] for weapon in tables["weapons"] if weapon["kind"] == kind] for kind in KINDS]

    def load():
        return [slug for slugs in by_kind for slug in random.sample(slugs, random.choice([0, 1, 1, 2]))][:4]

    lineups = {side: Lineup(loadout=[load() for _ in range(6)]) for side in SIDES}
    return book, book.compose(options, random.choice(book.boards).layout, tables, lineups), options


@pytest.mark.parametrize("seed", range(12))
def test_so_does_one_on_random_tables_with_random_effects(seed):
    random = Random(seed)
    check_random_game(*random_arena(random), random)


@pytest.mark.parametrize("level", LEVELS)
def test_a_computer_shops_and_plays_legally_on_random_tables(level):
    random = Random(level)
    book, setup, _ = random_arena(random)
    check_computer(book, setup, level, random, rounds=3 if level == "expert" else 8)
    for _ in range(5):
        gear, money = GearTables.of(random_tables(random)), random.randint(100, 2000)
        bought = [gear.weapon(slug) for slug in book.armoury.shopping_list(gear, [], money, level)]
        assert 0 < sum(weapon.price for weapon in bought) <= money
        shares = book.armoury.share_out(gear.rosters[0], bought)
        assert sorted(slug for share in shares for slug in share) == sorted(weapon.slug for weapon in bought)
        for counter, share in zip(gear.rosters[0].counters, shares, strict=True):
            book.armoury.check_gear(counter, [gear.weapon(slug) for slug in share])


def check_random_game(book, setup, options, random):
    limit = read_options(book.options, options).get("round_limit")
    game, dice, played = book.open(setup), RandomDice(random), []
    state = game.start(dice).state
    while game.to_act(state) and len(played) < MOST_ACTIONS:
        action, saved, rolled = some_action(book, game, state, random), game.dump(state), len(dice.rolls)
        played.append(as_json(action))
        if len(played) % 3 == 0:
            check_legality(game, state, played, random)
        if len(played) % 40 == 0:
            assert as_json([game.view(state), game.advice(state), game.scenery(), game.tally(state)])
            assert as_json(game.advice_to_send(state)) == as_json(game.advice(state))
            for legal in game.legal_actions(state):
                game.apply(state, legal, RandomDice(random))
        step = game.apply(state, action, dice)
        assert game.dump(state) == saved
        check_step(game, state, step, dice.rolls[rolled:], limit)
        state = step.state
    faces = [roll.face for roll in dice.rolls]
    record = {"format": FORMAT, "game": book.slug, "setup": setup, "dice": faces, "actions": played}
    assert Replay(read_record(json.dumps(record).encode())).final_state() == state


@every_game
@pytest.mark.parametrize("ending", ["resign", "timeout"])
@pytest.mark.parametrize("side", SIDES)
def test_either_side_may_give_up_at_any_time_and_nothing_follows(book, ending, side):
    game, dice = book.open(computer_setup(book, NORMAL)), RandomDice(Random(0))
    start = game.start(dice).state
    state = game.apply(start, Ending(side, ending), dice).state
    assert (game.view(state)["winner"], game.view(state)["turn"]) == (other(side), None)
    assert not game.legal_actions(state)
    assert as_json(game.advice(state)) is not None
    with pytest.raises(GameOver):
        game.apply(state, game.legal_actions(start)[0], dice)


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_computer_plays_legally_and_never_past_a_die_or_its_turn(book, level):
    check_computer(book, computer_setup(book, NORMAL), level, Random(level), rounds=8)


def check_computer(book, setup, level, random, rounds):
    game, dice = book.open(setup), RandomDice(random)
    state = game.start(dice).state
    while (side := game.to_act(state)) and state.round <= rounds:
        actions, rolled = book.computer_actions(game, state, level, random), len(dice.rolls)
        assert actions
        for action in actions:
            assert (game.to_act(state), len(dice.rolls)) == (side, rolled)
            assert action in game.legal_actions(state)
            state = game.apply(state, action, dice).state


@every_game
def test_a_seed_fixes_a_simulated_game(book):
    easy = dict.fromkeys(SIDES, "easy")
    setup = computer_setup(book, easy, {"round_limit": 8} if "round_limit" in read_options(book.options, {}) else {})
    results = [play_game(book, setup, easy, seed) for seed in (1, 1, 2, 3)]
    assert results[0] == results[1]
    assert results[1:] != [results[0]] * 3


@every_game
def test_the_boards_are_playable_and_nonsense_is_not(book):
    for board in book.boards:
        book.check_board(board.layout)
    for layout in (None, [], {}, dict.fromkeys(book.boards[0].layout, 7)):
        with pytest.raises(RuleError):
            book.check_board(layout)
