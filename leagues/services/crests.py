from collections.abc import Mapping

from accounts.models import User
from leagues.access import require_not_archived, require_organiser
from leagues.models import League
from leagues.services.locking import changing


def set_crest(user: User, league: League, parts: Mapping[str, str]) -> None:
    """A part that is not given stays as it is."""
    require_organiser(user, league)
    with changing(league.season):
        require_not_archived(league)
        league.refresh_from_db(fields=["crest_code"])
        league.crest_code = league.crest.changed(parts).code
        league.save(update_fields=["crest_code"])
