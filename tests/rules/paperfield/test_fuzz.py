"""Whatever comes in, only a `RuleError` comes out, and whatever is accepted can be played."""

from contextlib import suppress
from random import Random

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.rules.basics import LEVELS
from games.rules.dice import RandomDice
from games.rules.errors import RuleError
from games.rules.paperfield import RULEBOOK
from games.rules.paperfield.field import LANDS
from games.rules.paperfield.state import BUILDABLE
from games.rules.paperfield.tables import DICE, UNITS

fuzz = settings(
    max_examples=60, deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck)
)

junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)
slugs = st.sampled_from([unit.slug for unit in UNITS])
boxes = st.tuples(st.integers(0, 9), st.integers(0, 9))
grids = st.lists(st.lists(st.sampled_from(list(LANDS)), min_size=2, max_size=2), min_size=2, max_size=3)
actions = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["place", "roll", "build", "move", "shoot"]),
        "piece": st.sampled_from(["b0", "b1", "r0", "r1", "", None]),
        "to": boxes | st.tuples(st.integers(), st.integers()),
        "die": st.sampled_from(list(DICE)),
        "what": st.sampled_from(BUILDABLE),
    }
)


def force(letter):
    pieces = st.lists(st.tuples(slugs, boxes | st.none()), max_size=4)
    return pieces.map(
        lambda rows: [{"id": f"{letter}{n}", "kind": kind, "at": at} for n, (kind, at) in enumerate(rows)]
    )


positions = st.fixed_dictionaries(
    {"field": grids, "blue": force("b"), "red": force("r")},
    optional={"tents": st.fixed_dictionaries({"red": st.lists(boxes, max_size=3)}), "round_limit": st.integers(1, 4)},
)


def places_in(document):
    for key in range(len(document)) if isinstance(document, list) else document:
        yield document, key
        if isinstance(document[key], list | dict):
            yield from places_in(document[key])


def spoil(document, data):
    document = msgspec.json.decode(msgspec.json.encode(document))
    places = list(places_in(document))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(junk)
    return document


def play(setup, seed, attempts=()):
    try:
        game = RULEBOOK.open(setup)
    except RuleError:
        return
    random = Random(seed)
    dice = RandomDice(random)
    state = game.start(dice).state
    for _ in range(20):
        msgspec.json.encode([game.scenery(), game.view(state), game.tally(state)])
        assert game.load(game.dump(state)) == state
        if state.outcome:
            break
        legal = game.legal_actions(state)
        for attempt in attempts:
            with suppress(RuleError):
                action = game.read_action(attempt | {"side": state.turn})
                game.apply(state, action, dice)
                assert action in legal
        for action in RULEBOOK.computer_actions(game, state, random.choice(LEVELS), random):
            state = game.apply(state, action, dice).state
    msgspec.json.encode(game.advice(state))


@fuzz
@given(positions, st.integers(), st.lists(actions, max_size=6))
def test_any_position_is_refused_or_plays_and_accepts_only_its_legal_actions(setup, seed, attempts):
    play(setup, seed, attempts)


@fuzz
@given(st.data())
def test_a_spoiled_setup_is_refused_or_plays(data):
    play(spoil(RULEBOOK.compose({}, RULEBOOK.boards[1].layout, {}, {}), data), seed=0)


@fuzz
@given(st.data(), grids, st.dictionaries(slugs, st.integers(-1, 30)))
def test_any_layout_is_refused_or_plays(data, lands, units):
    lands = [["red-base", "plain"], *lands[:1], ["town", "plain"], *lands[1:], ["plain", "blue-base"]]
    for layout in ({"lands": lands, "force": units}, spoil(RULEBOOK.boards[0].layout, data)):
        try:
            RULEBOOK.check_board(layout)
        except RuleError:
            continue
        assert RULEBOOK.open(RULEBOOK.compose({}, layout, {}, {})).scenery()["lands"] == layout["lands"]
