"""A game at the table in an open season, where there is no fixture until two teams choose to play."""

from accounts.models import User
from core.rate_limits import limit
from core.refusals import Forbidden
from leagues.access import own_entry
from leagues.models import Entry
from leagues.services.locking import changing
from leagues.services.online import challenge_fixture
from tabletop.models import Sheet
from tabletop.services.sheets import open_fixture_sheet


def open_challenge_sheet(user: User, opponent: Entry) -> Sheet:
    """Both players get the same sheet, whoever asks first."""
    season = opponent.season
    with changing(season):
        mine = own_entry(user, season)
        if mine is None:
            raise Forbidden("not_entered", "Enter a team before you challenge anyone.")
        limit("create", user.pk)
        return open_fixture_sheet(user, challenge_fixture(user, season, mine, opponent))
