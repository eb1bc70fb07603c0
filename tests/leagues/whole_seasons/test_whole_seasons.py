"""Whole seasons of every format, with slips of every kind, checked after each step against a model of the manual.

To play many more, set `SEASON_SEEDS` to a range such as `0:100`. A failure lists the steps that led to it.
"""

import os
from collections import Counter
from random import Random

import pytest

from teams.queries.audit import faults
from tests.leagues.whole_seasons.organiser import Organiser

SEEDS = range(*map(int, os.environ.get("SEASON_SEEDS", "0:2").split(":")))
# These are played only while some kind of step has yet to happen.
SPARE_SEASONS = 10
SLIPS_IN_A_SEASON = 9
GAMES_BETWEEN_SLIPS = {"open": (1, 2), "knockout": (0, 1)}
# Each slip, and what it counts as once the site has done it.
SLIPS = {
    Organiser.stray_result: "refusal",
    Organiser.forfeit: "forfeit",
    Organiser.call_off: "call-off",
    Organiser.correction: "correction",
    Organiser.void: "void",
    Organiser.fine: "fine",
    Organiser.points: "points",
    Organiser.withdrawal: "withdrawal",
    Organiser.annulment: "annulment",
    Organiser.replacement: "replacement",
    Organiser.ending: "ending",
    Organiser.stale_ending: "stale page",
    Organiser.round_trip: "round trip",
    Organiser.late_take_back: "take-back after later games",
}
EVERYTHING = {*SLIPS.values(), "result", "reinstatement", "take-back", "preview", "tie-break", "champion"}
IMPOSSIBLE = {"open": {"call-off", "forfeit"}, "knockout": {"call-off", "points"}}


def slip(organiser, step, missing=()):
    """It may be taken back. Chance gives way to whatever kinds of step are still `missing`."""
    random, acts = organiser.random, len(organiser.acts)
    step(organiser)
    if len(organiser.acts) <= acts:
        return
    if step in (Organiser.withdrawal, Organiser.annulment) and (random.random() < 0.6 or "reinstatement" in missing):
        for _ in range(random.randint(0, 2)):
            organiser.result()
        organiser.reinstatement()
    elif random.random() < (0.7 if step is Organiser.ending else 0.3) or "take-back" in missing:
        for _ in range(random.choice([1, 1, 1, 3])):
            organiser.take_back()


def play_season(organiser, missing):
    """Slips among the games, beginning with the kinds that are `missing`. Some come after the season is over."""
    random, format = organiser.random, organiser.model.format
    slips = sorted(random.sample(list(SLIPS), len(SLIPS)), key=lambda step: SLIPS[step] not in missing)
    # An ending that stands would leave the others nothing to work on.
    for step in sorted(slips[:SLIPS_IN_A_SEASON], key=lambda step: step is Organiser.ending):
        for _ in range(random.randint(*GAMES_BETWEEN_SLIPS.get(format, (0, 2)))):
            if organiser.model.stage != "finished":
                organiser.result()
        slip(organiser, step, missing - (+organiser.done).keys())
    while organiser.model.stage != "finished":
        if random.random() < 0.15:
            slip(organiser, random.choice(list(SLIPS)))
        elif organiser.fixtures:
            organiser.result()
        else:
            organiser.ending()
    organiser.stray_result()
    slip(organiser, random.choice([Organiser.correction, Organiser.void, Organiser.points, Organiser.late_take_back]))


@pytest.mark.parametrize("format", ["open", "round_robin", "double_round_robin", "swiss", "knockout"])
def test_a_season_full_of_slips_has_the_right_table_money_and_champion(db, owner, format):
    done = Counter()
    wanted = EVERYTHING - IMPOSSIBLE.get(format, set())
    for seed in range(SEEDS.start, SEEDS.stop + SPARE_SEASONS):
        playoffs = seed % 2 and format != "knockout"
        organiser = Organiser(owner, Random(f"{format} {seed}"), format, playoffs)
        try:
            play_season(organiser, wanted - done.keys())
        except Exception as failure:
            failure.add_note("\n".join([f"Season {seed}:", *organiser.diary]))
            raise
        done += organiser.done
        if seed + 1 >= SEEDS.stop and wanted <= done.keys():
            break
    assert wanted - done.keys() == set()
    assert list(faults()) == []
