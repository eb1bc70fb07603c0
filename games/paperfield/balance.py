"""Paperfield in the balance lab. Both sides have the same force, so a unit is tried as a force of its own."""

from fractions import Fraction
from statistics import mean

from games.balance import BLUE, Bout, Contest, FigureRow, Figures, Measure
from games.rules.basics import SIDES, Json
from games.rules.paperfield import RULEBOOK
from games.rules.paperfield.firing import chance_to_destroy
from games.rules.paperfield.setup import muster
from games.rules.paperfield.tables import CONSTRUCTION_DICE, COVER, DieName, check_tables, number_on


def figures(tables: Json) -> list[Figures]:
    checked = check_tables(tables)
    damage = checked.die("damage")

    def average(die: DieName) -> Fraction:
        return mean(Fraction(number_on(face)) for face in checked.die(die).faces)

    builds = mean(Fraction(face == "build") for face in checked.die("construction").faces) ** CONSTRUCTION_DICE
    units = {
        unit.slug: FigureRow(
            unit.name,
            (unit.reach, chance_to_destroy(damage, unit.strength), chance_to_destroy(damage, unit.strength + COVER)),
        )
        for unit in checked.units_on_offer
    }
    structures = {
        structure.slug: FigureRow(structure.name, (None, chance_to_destroy(damage, structure.strength), None))
        for structure in checked.structures
    }
    return [
        Figures(
            "Units and structures",
            "The chance that one shot destroys it.",
            (Measure("Reach", "whole"), Measure("In the open", "chance"), Measure("In cover", "chance")),
            units | structures,
        ),
        Figures(
            "Dice",
            "What a player can expect from each roll.",
            (Measure("May build", "chance"), Measure("Steps"), Measure("Shots")),
            {"turn": FigureRow("In one turn", (builds, average("movement"), average("firing")))},
        ),
    ]


def contests(tables: Json, options: Json, layout: Json) -> dict[str, Contest]:
    setup = RULEBOOK.compose(options, layout, tables, {})
    size = len(setup["blue"])
    found = {
        f"unit:{unit.slug}": Contest(
            f"{unit.name} force",
            f"{unit.name} ×{size}, against the field's usual force",
            tuple(Bout(setup | {side: muster(side, {unit.slug: size})}, side) for side in SIDES),
        )
        for unit in check_tables(tables).units_on_offer
    }
    starts = tuple(Bout(setup | {"first": side}, side) for side in SIDES)
    found["first"] = Contest("First player", "Whoever starts, with the same force", starts, of_board=True)
    found[BLUE] = Contest("Blue", "Against Red with the same force", (Bout(setup, "blue"),), of_board=True)
    return found
