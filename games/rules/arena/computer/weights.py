"""What each of the `signs` adds to the logarithm of a side's odds, in each kind of game.

They began as a regression on computer games. They were then set by hand so that no good deed, such as banking an orb or
finishing off an enemy, can lower the total: a search finds any such gap and lives in it.
"""

_FLAG = {
    "blue": 0.4,
    "dead": -0.9,
    "wounds": -1.2,
    "pinned": -0.1,
    "advance": 0.5,
    "at_home": 0.2,
    "lead_at_limit": 0.8,
    "carried": 1.3,
    "carrier_hp": 0.9,
    "carrier_hunted": -0.6,
    "home_besieged": -0.35,
    "nearest_runner": 0.15,
    "relay_ahead": 0.5,
    "next_holds": 0.25,
    "next_carried": 1.2,
    "next_home": 0.8,
    "next_home_first": 4.0,
}
# Staying at home is worth nothing in itself here. A search that thought so would defend until the round limit.
_HELD_FLAG = _FLAG | {
    "blue": -0.2,
    "dead": -2.0,
    "wounds": -1.3,
    "advance": 1.1,
    "at_home": 0.0,
    "home_besieged": -1.0,
    "next_holds": 0.8,
    "next_home_first": 1.6,
}
_ORBS = {"blue": 0.0, "dead": -1.3, "wounds": -1.1, "pinned": -0.2, "advance": 0.3, "at_home": 0.0}

WEIGHTS: dict[str, dict[str, float]] = {
    "flag": _FLAG,
    "held_flag": _HELD_FLAG,
    "orbs": _ORBS | {"lead_at_limit": 1.5, "prospects": 4.0, "guarded": 1.0, "base_held": 0.3, "raiding": 0.3},
    "orb_points": _ORBS | {"advance": 0.0, "lead_at_limit": 0.5, "prospects": 7.0, "centre": 0.8},
}
