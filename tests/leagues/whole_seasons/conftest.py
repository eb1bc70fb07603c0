import pytest

pytest.register_assert_rewrite("tests.leagues.whole_seasons.model", "tests.leagues.whole_seasons.organiser")
