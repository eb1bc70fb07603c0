"""A game's exact figures under two sets of tables, side by side."""

from fractions import Fraction

from msgspec import Struct

from games.balance import Figures, Measure, figures_for
from games.rules.basics import Json

Value = Fraction | int | None


class Cell(Struct, frozen=True):
    measure: Measure
    before: Value
    after: Value

    @property
    def changed(self) -> bool:
        return self.before != self.after

    @property
    def before_text(self) -> str:
        return self._text(self.before)

    @property
    def after_text(self) -> str:
        return self._text(self.after)

    def _text(self, value: Value) -> str:
        if value is None:
            return "–"
        pattern = {"number": "{:.2f}", "chance": "{:.0%}", "money": "${:,.0f}", "whole": "{:.0f}"}[self.measure.unit]
        return pattern.format(float(value))


class Line(Struct, frozen=True):
    key: str
    name: str
    cells: list[Cell]

    @property
    def changed(self) -> bool:
        return any(cell.changed for cell in self.cells)


class Comparison(Struct, frozen=True):
    title: str
    note: str
    measures: tuple[Measure, ...]
    lines: list[Line]

    @property
    def changed(self) -> bool:
        return any(line.changed for line in self.lines)


def compare_figures(game: str, before: Json, after: Json) -> list[Comparison]:
    old = figures_for(game, before)
    new = old if after == before else figures_for(game, after)
    comparisons = [_compare(*pair) for pair in zip(old, new, strict=True)]
    return [comparison for comparison in comparisons if comparison.lines]


def _compare(old: Figures, new: Figures) -> Comparison:
    absent = (None,) * len(old.measures)
    lines = []
    for key, row in (old.rows | new.rows).items():
        before, after = (figures.rows[key].values if key in figures.rows else absent for figures in (old, new))
        lines.append(Line(key, row.name, [Cell(*cell) for cell in zip(old.measures, before, after, strict=True)]))
    return Comparison(old.title, old.note, old.measures, lines)
