"""Every lesson, played through the rules against the computer that it meets on the site."""

from random import Random

import msgspec
import pytest

from games.queries.options import starting_options
from games.rules.dice import RandomDice
from games.rules.lessons import LEARNER
from games.rules.registry import GAMES, rulebook
from lessons.queries import lessons_of
from lessons.services import LEVEL

EVERY = [pytest.param(game, lesson, id=f"{game}-{lesson.slug}") for game in GAMES for lesson in lessons_of(game)]
TRIES = 40


def attempt(game, lesson, seed, slips=0):
    """Follow the tips, after some actions at random. Returns how it ended, and the tips that were given."""
    book, random = rulebook(game), Random(seed)
    rules, dice, tips = book.open(msgspec.json.decode(msgspec.json.encode(lesson.setup))), RandomDice(random), []
    state = (lesson.opening.play(rules) if lesson.opening else rules.start(dice)).state
    while not state.outcome:
        if state.turn == LEARNER:
            tips.append(lesson.tip(rules, state))
            actions = [random.choice(rules.legal_actions(state)) if len(tips) <= slips else tips[-1].action]
            if actions == [None]:
                return "told to try again", tips
        else:
            actions = book.computer_actions(rules, state, LEVEL, random)
        for action in actions:
            state = rules.apply(state, action, dice).state
    return ("solved" if state.outcome.winner == LEARNER else "lost"), tips


@pytest.mark.parametrize(("game", "lesson"), EVERY)
def test_the_tips_solve_it_in_a_few_actions_with_nearly_any_dice(game, lesson):
    attempts = [attempt(game, lesson, seed) for seed in range(TRIES)]
    lengths = sorted(len(tips) for ending, tips in attempts if ending == "solved")
    assert len(lengths) >= TRIES * 0.9
    assert lengths[len(lengths) // 2] <= 7
    assert not attempts[0][1][0].setback


@pytest.mark.parametrize(("game", "lesson"), EVERY)
def test_a_learner_who_strays_always_has_a_legal_way_on_or_is_told_to_try_again(game, lesson):
    for seed in range(TRIES):
        _, tips = attempt(game, lesson, seed, slips=1 + seed % 12)
        assert len(tips) < 50
        assert all(tip.setback for tip in tips if tip.action is None)


@pytest.mark.parametrize(("game", "lesson"), EVERY)
def test_it_is_played_under_the_rules_that_quick_games_start_on(game, lesson):
    book = rulebook(game)
    given = {option.key: lesson.setup[option.key] for option in book.options if option.key in lesson.setup}
    assert book.rule_set_of(given) == book.rule_set_of(starting_options(game))
