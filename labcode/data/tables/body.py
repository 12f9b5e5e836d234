"""Gather the chosen columns from the rows below the header, and account for every other row."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from labcode.data.tables.files import Row, is_comment
from labcode.data.tables.layout import is_value
from labcode.data.tables.notes import report

SUMMARY = re.compile(r"(?i)\W*(grand )?(totals?|sum|mean|average|median)\W*")
FOOT = 10  # Totals are looked for in so many last rows.


@dataclass
class Body:
    lines: list[int]
    columns: list[list[str]]
    notes: list[str]


def gather(rows: Iterable[Row], names: list[str], positions: list[int], aligned: bool) -> Body:
    width = len(names)
    lines: list[int] = []
    picked: list[str] = []
    short: list[int] = []
    foreign: list[int] = []
    summaries: dict[str, list[int]] = {}
    for line, cells in rows:
        if len(cells) != width or "#" in cells[0] or not cells[0].strip():
            if not "".join(cells).strip():
                continue
            extra = "".join(cells[width:]).strip()
            too_long = extra and not is_comment(extra)
            if too_long and not is_comment(cells[0]) and holds_data(cells, positions):
                raise ValueError(too_many_fields(line, cells, names))
            # Among blanks, nothing shows which cell of a short row is the empty one.
            if too_long or is_comment(cells[0]) or (aligned and len(cells) < width):
                foreign.append(line)
                continue
            if len(cells) <= max(positions):
                cells = cells + [""] * width
            elif len(cells) < width:
                short.append(line)
        if cells[0].lstrip() > "9" and SUMMARY.fullmatch(cells[0]):  # Numbers skip the slow test.
            summaries.setdefault(cells[0], []).append(len(lines))
        lines.append(line)
        for position in positions:
            picked.append(cells[position])

    columns = [picked[i :: len(positions)] for i in range(len(positions))]
    # If it recurs or stands further up, "average" is the name of a group.
    totals = [at[0] for at in summaries.values() if len(at) == 1 and at[0] >= len(lines) - FOOT]
    total_lines = [lines[at] for at in totals]
    for at in reversed(totals):
        del lines[at]
        for column in columns:
            del column[at]
    notes = [
        *report("Left out, as a comment or for not having one field for each column", foreign),
        *report("Left out, as a total or average", total_lines),
        *report("Read as lacking the last columns, for having too few fields", short),
    ]
    return Body(lines, columns, notes)


def holds_data(cells: list[str], positions: list[int]) -> bool:
    """False for a footnote."""
    values = {i for i, cell in enumerate(cells) if is_value(cell.strip())}
    return len(values) > 1 and not values.isdisjoint(positions)


def too_many_fields(line: int, cells: list[str], names: list[str]) -> str:
    more = ["extra"] * (len(cells) - len(names))
    return (
        f"Line {line} has {len(cells)} fields for {len(names)} columns, so values could land in "
        f"the wrong column: {cells}. If a number or a text was split, put it in quotes or pass "
        f"separator=. If a column lacks a name, pass names={more + names} or names={names + more}."
    )
