"""Each habit shows in play: the opponent is watched with it, and again as a plain player of its level."""

from collections import Counter
from functools import cache
from itertools import takewhile
from statistics import mean

import pytest
from msgspec.structs import replace

from campaigns.lab import bout_setups, play_bout
from games.ladder import Habit, ladder_of
from games.rules.arena.shooting import legal_shots
from games.rules.geometry import distance
from games.rules.paperfield.firing import lines_of_fire
from games.rules.paperfield.position import Position
from games.rules.registry import rulebook


@cache
def bouts(game):
    return {opponent.slug: (opponent, setup) for opponent, setup in bout_setups(rulebook(game))}


def watch(game, opponent, setup, games, rounds):
    """Red's actions, each with the states before and after it."""
    book = rulebook(game)
    for seed in range(games):
        steps = takewhile(
            lambda played: played[1].state.round <= rounds, play_bout(book, opponent, setup, "normal", seed)
        )
        before = None
        for action, step in steps:
            if action.side == "red" and before and before.phase != "deploy":
                yield action, before, step.state
            before = step.state


def kind(action):
    return type(action).__name__


def squares(setup, state, side):
    pieces = zip(setup.fighters, state.pieces, strict=True)
    return [piece.at for fighter, piece in pieces if piece.at and fighter.side == side]


def after_moving(seen):
    return [after for action, before, after in seen if kind(action) == "End" and before.phase == "move"]


def distance_to_go(setup, seen):
    flag = setup.terrain.base["blue"]
    return mean(min(distance(at, flag) for at in squares(setup, state, "red")) for state in after_moving(seen))


def at_home(setup, seen):
    flag = setup.terrain.base["red"]
    return mean(sum(distance(at, flag) <= 3 for at in squares(setup, state, "red")) for state in after_moving(seen))


def away_from_home(setup, seen):
    return 6 - at_home(setup, seen)


def in_contact(setup, seen):
    return mean(
        sum(any(distance(at, foe) == 1 for foe in squares(setup, state, "blue")) for at in squares(setup, state, "red"))
        for state in after_moving(seen)
    )


def standing_off(setup, seen):
    """A carrier runs for home whatever is in the way, so it does not count."""
    return mean(
        all(distance(piece.at, foe) > 2 for foe in squares(setup, state, "blue"))
        for state in after_moving(seen)
        for piece in state.pieces[setup.span["red"]]
        if piece.at and not piece.carrying and state.round > 1
    )


def round_the_thief(setup, seen):
    chases = [
        sum(distance(at, thief.at) <= 2 for at in squares(setup, state, "red"))
        for state in after_moving(seen)
        for thief in state.pieces[setup.span["blue"]]
        if thief.carrying
    ]
    return mean(chases)


def on_the_centre(setup, seen):
    return sum(setup.orb_centre in squares(setup, state, "red") for state in after_moving(seen))


def shots_at_the_biggest_crowd(setup, seen):
    def crowd(shot, state):
        target = state.pieces[setup.by_id[shot.target].number].at
        return sum(distance(target, at) <= 2 for at in squares(setup, state, "blue"))

    return mean(
        crowd(action, before) == max(crowd(shot, before) for shot in legal_shots(setup, before.pieces, "red"))
        for action, before, _ in seen
        if kind(action) == "Shoot"
    )


def turns_without_firing(setup, seen):
    ends = [before for action, before, _ in seen if kind(action) == "End"]
    return mean("firing" not in state.rolled for state in ends)


def steps_unused(setup, seen):
    return mean(before.steps for action, before, _ in seen if kind(action) == "End")


def tents(setup, seen):
    return sum(kind(action) == "Build" and action.what == "tent" for action, _, _ in seen)


def moves_of_the_last(setup, seen):
    def is_last(action, before):
        position = Position(setup, before)
        way = {unit.id: min(distance(box, town) for town in setup.field.town) for box, unit in position.friends.items()}
        return way[action.piece] == max(way.values())

    return mean(is_last(action, before) for action, before, _ in seen if kind(action) == "Move")


def shots_at_works(setup, seen):
    return sum(kind(action) == "Shoot" and action.to not in before.at for action, before, _ in seen)


def shots_at_tanks(setup, seen):
    shots = [(action.to, Position(setup, before)) for action, before, _ in seen if kind(action) == "Shoot"]
    return mean(box in position.enemies and position.enemies[box].kind.slug == "tank" for box, position in shots)


def turns_ended_out_of_sight(setup, seen):
    replies = [Position(setup, after) for action, _, after in seen if kind(action) == "End"]
    return mean(not any(box in reply.enemies for _, box in lines_of_fire(reply)) for reply in replies)


def lead_of_the_first(setup, seen):
    ends = [Position(setup, before) for action, before, _ in seen if kind(action) == "End"]
    ways = [sorted(min(distance(box, town) for town in setup.field.town) for box in end.friends) for end in ends]
    return mean(way[1] - way[0] for way in ways)


def moves_of_rocket_trucks(setup, seen):
    return mean(
        setup.by_id[action.piece].kind.slug == "rocket-truck" for action, _, _ in seen if kind(action) == "Move"
    )


# Who, what there should be more of, and how many games of how many rounds are watched.
SIGNS = [
    ("arena", "grandad-mould", distance_to_go, 2, 3),
    ("arena", "private-pell-mell", away_from_home, 3, 3),
    ("arena", "dame-barnacle", at_home, 6, 3),
    ("arena", "butcher-brisket", in_contact, 40, 5),
    ("arena", "doctor-fizz", standing_off, 40, 5),
    ("arena", "postmaster-rattle", round_the_thief, 20, 6),
    ("arena", "king-magpie", on_the_centre, 4, 6),
    ("arena", "auntie-crater", shots_at_the_biggest_crowd, 4, 4),
    ("arena", "widow-wick", at_home, 4, 2),
    ("paperfield", "cadet-doodle", steps_unused, 6, 4),
    ("paperfield", "scoutmistress-toggle", tents, 10, 6),
    ("paperfield", "courier-zip", turns_without_firing, 6, 12),
    ("paperfield", "sergeant-crook", moves_of_the_last, 4, 5),
    ("paperfield", "sapper-snip", shots_at_works, 10, 8),
    ("paperfield", "major-tusk", shots_at_tanks, 8, 6),
    ("paperfield", "colonel-blotter", turns_ended_out_of_sight, 8, 8),
    ("paperfield", "baroness-boom", moves_of_rocket_trucks, 3, 3),
    ("paperfield", "general-foolscap", lead_of_the_first, 4, 3),
]


@pytest.mark.parametrize(("game", "slug", "sign", "games", "rounds"), SIGNS, ids=[row[1] for row in SIGNS])
def test_a_habit_shows_in_play(game, slug, sign, games, rounds):
    book, (opponent, setup) = rulebook(game), bouts(game)[slug]
    plain = replace(opponent, habit=Habit("Plain", "", book.computer_actions))
    shown, usual = (
        sign(book.open(setup).setup, list(watch(game, player, setup, games, rounds))) for player in (opponent, plain)
    )
    assert shown > usual * 1.15


def test_every_habit_is_watched_except_the_champions_plain_expert_play():
    watched = Counter(game for game, *_ in SIGNS)
    assert watched == {game: len(ladder_of(game)) - 1 for game in watched}
