"""Whatever a setup, layout or action holds, the rules either take it or raise a `RuleError`."""

import copy
from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.basics import SIDES
from games.rules.dice import RandomDice
from games.rules.errors import RuleError
from games.rules.registry import rulebooks
from games.rules.simulation import computer_setup

pytestmark = [pytest.mark.no_database, pytest.mark.parametrize("book", rulebooks(), ids=lambda book: book.slug)]

fuzz = settings(max_examples=150, deadline=None, derandomize=True, database=None)
numbers = st.integers(-2, 25) | st.sampled_from([9_999, 2**31, 2**63, -(2**63), 10**30])
scalars = st.none() | st.booleans() | numbers | st.floats(allow_nan=False) | st.text(max_size=8)
junk = numbers | st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=5,
)


def damaged(document, data):
    """A copy with one part, at any depth, replaced or removed."""
    holder, key = (root := [copy.deepcopy(document)]), 0
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 7)) < 7:
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    if holder is not root and data.draw(st.integers(0, 3)) == 3:
        del holder[key]
    else:
        holder[key] = data.draw(junk)
    return root[0]


def default_setup(book):
    return computer_setup(book, dict.fromkeys(SIDES, "normal"))


def play_a_little(game, random):
    """Stops short of the end."""
    dice = RandomDice(random)
    state = game.start(dice).state
    for _ in range(12):
        legal = game.legal_actions(state)
        following = game.apply(state, random.choice([legal[-1], random.choice(legal)]), dice).state
        if following.outcome:
            break
        state = following
    return state


@fuzz
@given(data=st.data())
def test_a_damaged_setup_is_refused_or_can_be_played(book, data):
    try:
        game = book.open(damaged(default_setup(book), data))
    except RuleError:
        return
    state = play_a_little(game, Random(0))
    msgspec.json.encode([game.scenery(), game.view(state), game.advice(state), game.tally(state)])
    assert game.load(game.dump(state)) == state


@fuzz
@given(data=st.data())
def test_a_damaged_board_is_refused_or_makes_a_game(book, data):
    layout = damaged(book.boards[0].layout, data)
    try:
        book.check_board(layout)
    except RuleError:
        return
    game = book.open(computer_setup(book, dict.fromkeys(SIDES, "easy"), layout=layout))
    assert game.legal_actions(game.start(RandomDice(Random(0))).state)


@fuzz
@given(data=st.data(), seed=st.integers(0, 20))
def test_a_damaged_action_is_refused_unless_it_is_legal(book, data, seed):
    game, random = book.open(default_setup(book)), Random(seed)
    state = play_a_little(game, random)
    legal = game.legal_actions(state)
    written = damaged(msgspec.json.decode(msgspec.json.encode(random.choice(legal))), data)
    with suppress(RuleError):
        action = game.read_action(written)
        game.apply(state, action, RandomDice(random))
        assert action in legal
