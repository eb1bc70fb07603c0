"""Paperfield, by PaulEstudios. The rule numbers (F1 to F18) are those of docs/rules/paperfield.md."""

from games.rules.paperfield.rulebook import PaperfieldRulebook

RULEBOOK = PaperfieldRulebook()
