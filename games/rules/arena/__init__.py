"""The Arena, by Tabs_Wargamer. Rule numbers such as A6 are those of docs/rules/arena.md."""

from games.rules.arena.rulebook import ArenaRulebook

RULEBOOK = ArenaRulebook()
