"""The Arena has no tables beyond the weapons and rosters that every game with an armoury has."""

TABLES = ()
