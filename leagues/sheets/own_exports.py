"""The Table and Results files hold only part of a season. Their imports say what they cannot carry."""

import re

from core.refusals import Refusal
from core.spreadsheets.columns import Column
from core.spreadsheets.sheet import Sheet
from leagues.models import Season

KIND_COLUMNS = [Column("winner", required=True), Column("round"), Column("kind", required=True)]
TIE_ROUND = re.compile(r"Final|Semi-finals|Quarter-finals|Round of \d+")
WHOLE = "To carry everything, import the whole season’s workbook into a new league."
TABLE_CARRIES = (
    "A Table file carries only names and rosters. Teams are seeded in the table’s order, "
    f"and start with no points, no gear and this season’s starting money. {WHOLE}"
)
RESULTS_CARRY = (
    "A Results file carries no byes, withdrawals, replacements, points awarded or deducted, fines or gear, "
    f"so the table and money may differ from those it came from. {WHOLE}"
)


def is_our_table(sheet: Sheet) -> bool:
    return {"rank", "name", "kills_against", "decided_by"} <= set(sheet.layout.headings.values())


def is_our_results(sheet: Sheet) -> bool:
    return {"blue", "red", "winner", "blue_kills", "red_kills", "round", "kind"} <= set(sheet.layout.headings.values())


def leave_out_uncarried(sheet: Sheet, kinds: Sheet, season: Season) -> None:
    """`kinds` is the same worksheet, read by `KIND_COLUMNS`."""
    cells = {row.number: {name: str(cell) for name, cell in row.cells.items()} for row in kinds.rows}
    forfeits = [number for number, row in cells.items() if row.get("kind") == "Forfeit"]
    double = [number for number in forfeits if cells[number].get("winner") == "both forfeited"]
    ties = [number for number, row in cells.items() if TIE_ROUND.fullmatch(row.get("round", ""))]
    # A knockout's own games are all ties, and do count in its table.
    play_offs = (
        ties if season.unscheduled and season.format != Season.Format.KNOCKOUT and len(ties) < len(cells) else []
    )
    left_out = {*double, *play_offs}
    sheet.notes.append(RESULTS_CARRY)
    sheet.note_rows("Left out, as play-off games would count in this table", play_offs)
    sheet.note_rows("Left out, as a sheet cannot record that both teams forfeited", double)
    single = [number for number in forfeits if number not in left_out]
    sheet.note_rows("A forfeit comes in as a game played, and moves money even if that was waived", single)
    sheet.rows = [row for row in sheet.rows if row.number not in left_out]
    if not sheet.rows:
        raise Refusal("no_rows", f"This file holds only games that a sheet of results cannot carry. {WHOLE}")
