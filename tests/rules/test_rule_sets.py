import pytest

from games.rules.options import read_options
from games.rules.registry import rulebook, rulebooks

ARENA = rulebook("arena")
every_game = pytest.mark.parametrize("book", rulebooks(), ids=lambda book: book.slug)


@every_game
def test_each_rule_set_is_valid_recognised_and_offered_on_shipped_boards(book):
    for rule_set in book.rule_sets:
        assert book.rule_set_of(read_options(book.options, book.house_rules(rule_set))) == rule_set
        assert set(rule_set.boards or ()) <= {board.slug for board in book.boards}
    assert book.rule_set_of({}).slug == "classic"


@every_game
def test_each_caution_is_raised_by_the_settings_that_it_names(book):
    for caution in book.cautions:
        assert caution.about in caution.when
        assert caution in book.cautions_for({key: values[0] for key, values in caution.when.items()})


def test_a_rule_that_the_mode_does_not_use_leaves_the_rule_set_alone():
    changed = ARENA.presets["tournament"] | {"orb_points": 5}
    assert ARENA.rule_set_of(changed).slug == "tournament"
    assert ARENA.rule_set_of(changed | {"mode": "orbs"}) is None


def test_options_saved_before_a_rule_existed_are_described_as_they_were():
    saved = {"mode": "flag", "orbs": 3, "open_flag": False, "round_limit": None, "map": "pit"}
    assert ARENA.describe(saved) == ["Capture the Flag", "Open flag off", "No round limit"]


def test_tournament_is_named_rather_than_listed_and_raises_no_caution_on_the_pit():
    assert ARENA.describe(ARENA.presets["tournament"]) == ["Capture the Flag", "Tournament rules"]
    assert ARENA.cautions_for(ARENA.presets["tournament"] | {"map": "pit"}) == []


@pytest.mark.parametrize("mode", ["flag", "orbs"])
def test_tournament_is_offered_only_on_maps_that_raise_no_caution(mode):
    tournament = ARENA.rule_sets[0]
    for board in tournament.boards:
        assert ARENA.cautions_for(tournament.options | {"map": board, "mode": mode}) == []
