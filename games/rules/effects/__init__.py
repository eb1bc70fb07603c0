"""What weapons and gear do beyond their numbers. docs/effects.md says how to add an effect."""
