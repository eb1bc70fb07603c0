"""The two ways a sheet is sent back: with its bad rows named, or with a question."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from core.refusals import Refusal

MOST_LISTED = 100
MOST_IN_DETAIL = 5
LONGEST_QUOTE = 70
# Control characters, half characters, and those that would reverse the rest of a sentence.
UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def quoted(value: object) -> str:
    text = UNSHOWABLE.sub(" ", str(value)[: LONGEST_QUOTE + 1])
    return f"“{text[:LONGEST_QUOTE]}…”" if len(text) > LONGEST_QUOTE else f"“{text}”"


class BadCell(Refusal):
    def __init__(self, detail: str) -> None:
        super().__init__("bad_cell", detail)


class BadRows(Refusal):
    def __init__(self, faults: list[tuple[int, str]]) -> None:
        self.count = len(faults)
        self.rows = [{"row": row, "detail": detail} for row, detail in faults[:MOST_LISTED]]
        sentences = [f"Row {row}: {detail}" for row, detail in faults[:MOST_IN_DETAIL]]
        if self.count > MOST_IN_DETAIL:
            sentences.append(f"In all, {self.count:,} rows need mending.")
        super().__init__("bad_rows", " ".join([*sentences, "Nothing was saved."]), rows=self.rows)


class Question(Refusal):
    """The sheet can be read in more than one way. Send it again with `parameter` set to one of `choices`."""

    def __init__(self, code: str, question: str, parameter: str, choices: dict[str, str]) -> None:
        answers = " or ".join(
            f"{parameter}={value}" + ("" if label == value else f" for {label}") for value, label in choices.items()
        )
        super().__init__(code, f"{question} Send the file again with {answers}.", parameter=parameter, choices=choices)
        self.question = question
        self.parameter = parameter
        self.choices = choices


class Faults:
    """Gathers a fault from each bad row, so that one round of mending is enough."""

    def __init__(self) -> None:
        self.found: dict[int, str] = {}

    @contextmanager
    def of_row(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.add(number, refusal.detail)

    def add(self, number: int, detail: str) -> None:
        self.found.setdefault(number, detail)

    def refuse_if_any(self) -> None:
        if self.found:
            raise BadRows(sorted(self.found.items()))
