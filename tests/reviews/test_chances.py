"""The forecasters, the ways that dice can fall, and the fitting."""

from collections import defaultdict
from io import StringIO
from itertools import islice
from random import Random

import pytest
from django.core.management import call_command

from games.rules.basics import SIDES, to_json
from games.rules.chances import Evidence, logistic
from games.rules.dice import Dice, RandomDice
from games.rules.outcomes import Outcomes
from games.rules.registry import GAMES, rulebook
from games.rules.simulation import computer_play, computer_setup
from reviews.management.commands import fit_chances
from reviews.maths.fitting import Sample, brier_score, calibration, fit, samples_of
from reviews.maths.mismatches import mismatches
from reviews.maths.trials import trials
from tests.rules.arena.designs import random_tables

LEVELS = dict.fromkeys(SIDES, "normal")
WITH_FORECASTERS = [game for game in GAMES if rulebook(game).forecaster]


class WantsDie(Exception):
    pass


class Given(Dice):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def _draw(self, die):
        if not self.faces:
            raise WantsDie(die)
        return self.faces.pop(0)


def every_roll(game, state, action, faces=(), chance=1.0):
    """Tries each face of each die, with no short cut."""
    try:
        yield chance, game.apply(state, action, Given(faces)).state
    except WantsDie as wanted:
        for face in wanted.args[0].faces:
            yield from every_roll(game, state, action, (*faces, face), chance / len(wanted.args[0].faces))


def by_result(book, game, ways):
    """States that differ only in the order of their dice are one result."""
    states, chances = defaultdict(float), defaultdict(float)
    for chance, state in ways:
        states[game.dump(state)] += chance
    for saved, chance in states.items():
        state = game.load(saved)
        chances[to_json(game.view(state)["pieces"]), book.forecaster.blues_chance(game, state)] += chance
    return dict(chances)


def steps(book, game, seed):
    dice = RandomDice(Random(seed))
    state = game.start(dice).state
    for action, step in islice(computer_play(book, game, state, LEVELS, dice, seed), 200):
        yield state, action, step
        state = step.state


@pytest.mark.parametrize(("slug", "designs"), [("paperfield", None), ("arena", None), ("arena", 2)])
def test_the_ways_of_an_action_are_those_of_trying_every_face(slug, designs):
    book = rulebook(slug)
    game = book.open(computer_setup(book, LEVELS, tables=designs and random_tables(Random(designs))))
    tried = set()
    for state, action, step in steps(book, game, 1):
        assert 0 <= book.forecaster.blues_chance(game, step.state) <= 1
        rolled = tuple(event["type"] for event in step.events for _ in event.get("rolls", ()))
        if 0 < len(rolled) <= 4 and rolled not in tried and len(tried) < 5:
            ways = list(islice(every_roll(game, state, action), 1500))
            if len(ways) < 1500:
                tried.add(rolled)
                found = Outcomes(game, book.forecaster, state, action).ways()
                assert by_result(book, game, found) == pytest.approx(by_result(book, game, ways))
    assert len(tried) > 1


@pytest.mark.parametrize("slug", WITH_FORECASTERS)
def test_the_shipped_weights_beat_a_coin_on_games_that_they_were_not_fitted_to(slug):
    book = rulebook(slug)
    samples = samples_of(book, book.forecaster, trials(book, 30, "test"))

    assert brier_score(samples, book.forecaster.weights) < 0.95 * brier_score(samples, defaultdict(dict))


def made_up(weight, seed):
    random = Random(seed)
    leads = [random.gauss(0, 1) for _ in range(4000)]
    return [
        Sample(game, Evidence("kind", {"lead": lead}), random.random() < logistic(weight * lead))
        for game, lead in enumerate(leads)
    ]


def test_fitting_finds_the_weight_that_made_the_results():
    assert fit(made_up(1.5, 1))["kind"]["lead"] == pytest.approx(1.5, abs=0.12)


def test_the_check_passes_true_chances_and_shows_up_boastful_ones():
    def band_at_70(weight):
        return next(one for one in calibration(made_up(1.5, 2), {"kind": {"lead": weight}}) if one.middle == 0.7)

    true, boastful = band_at_70(1.5), band_at_70(5)

    assert abs(true.won - true.given) < true.margin
    assert boastful.given - boastful.won > boastful.margin


def test_the_command_checks_without_changing_the_weights(monkeypatch):
    monkeypatch.setattr(fit_chances, "mismatches", lambda book, count: mismatches(book, 2))
    weights, said = rulebook("paperfield").forecaster.weights_file, StringIO()
    before = weights.read_bytes()

    call_command("fit_chances", "paperfield", "--check", "10", "--split", "10", stdout=said)

    assert "all: 10 games, Brier score 0." in said.getvalue()
    assert "What hard gained against easy, in 2 games" in said.getvalue()
    assert weights.read_bytes() == before
