"""A match's open pages hear of an organiser's correction, and of its being taken back."""

from tests.leagues.club import Club


def test_a_correction_and_its_taking_back_each_reach_the_match(owner, django_capture_on_commit_callbacks):
    club = Club(owner)
    for name in ("Ants", "Bees"):
        club.join(name)
    match = club.win_online("Ants", "Bees")
    match.refresh_from_db()
    for act in (lambda: club.correct(match.result, "Mistake", void=True), club.take_back):
        before = match.revision
        with django_capture_on_commit_callbacks(execute=True):
            act()
        match.refresh_from_db()
        assert match.revision == before + 1
