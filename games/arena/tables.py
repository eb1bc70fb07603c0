from games.rules.basics import Json


def current() -> Json:
    """The Arena has no tables beyond the weapons and rosters that every game with an armoury has."""
    return {}
