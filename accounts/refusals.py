"""Kept for programs written against release 0.1. This project itself uses `core.refusals`."""

from core.refusals import REFUSED, Conflict, Forbidden, Missing, Refusal, TooFast, TooLarge, Unavailable

__all__ = ["REFUSED", "Conflict", "Forbidden", "Missing", "Refusal", "TooFast", "TooLarge", "Unavailable"]
