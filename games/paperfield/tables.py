from games.rules.basics import Json
from games.rules.registry import rulebook


def current() -> Json:
    return rulebook("paperfield").printed_tables()
