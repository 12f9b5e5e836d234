"""From a path to a data set."""

import os
from collections.abc import Sequence
from itertools import chain, islice

import numpy as np

from labcode.data.dataset import Dataset
from labcode.data.tables.body import gather
from labcode.data.tables.columns import Converter
from labcode.data.tables.files import HEAD, locate, read_rows
from labcode.data.tables.layout import Head
from labcode.data.tables.notes import report


def load_table(
    path: str | os.PathLike[str],
    x: str | int = 0,
    y: str | int = 1,
    group: str | int | None = None,
    *,
    names: Sequence[str] | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    date_format: str | None = None,
    missing: Sequence[float] | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read columns `x`, `y` and `group` (names, or positions from 0) of a text table or workbook.

    Dates become decimal years. The result's `notes` list every row that was left out.
    The other arguments settle what a file leaves open, and a message asks for them when needed:
    `names` for all columns, the `separator`, the `decimal` mark, whether dates have the
    `day_first`, a `date_format` such as "%b-%y", the numbers that stand for `missing` values,
    and the name of the `sheet`.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal is {decimal!r}. Use '.' or ','.")
    file = locate(path)
    source = read_rows(file, separator, sheet, decimal or ".")
    chosen = [x, y] if group is None else [x, y, group]
    head = list(islice(source.rows, HEAD))
    try:
        layout = Head(head, source).layout([c for c in chosen if isinstance(c, str) and not names])
        if names:
            layout.names, layout.units = list(names), []
        positions = [layout.position(column) for column in chosen]
    except ValueError as error:  # The table may be on another sheet.
        raise ValueError(" ".join([str(error), *source.notes])) from None
    labels = [layout.label(position) for position in positions]
    rows = chain(head[layout.start :], source.rows)
    body = gather(rows, layout.names, positions, aligned=source.separator == " ")

    convert = Converter(body, labels, source.separator, decimal, day_first, date_format, missing)
    values = [convert.values(0), convert.values(1)]
    for column, cells, label in zip(values, body.columns, labels, strict=False):
        if np.isnan(column).all():
            raise ValueError(
                f"{label!r} starts {cells[:3]} and has no numbers or dates. {layout.choices()} "
                "If the cells are cut wrongly pass separator=, and for unusual dates date_format=."
            )
    keep = np.ones(len(body.lines), bool)
    for axis in (0, 1):
        convert.refuse_unreadable(axis, values[axis], partners=values[1 - axis])
        keep &= convert.is_measured(axis, values[axis])
    groups = None
    if group is not None:
        groups = np.array([cell.strip() for cell in body.columns[2]])
        keep &= groups != ""
    if not keep.any():
        raise ValueError(f"No row has a value in each of {labels}. {layout.choices()}")

    lacking = [body.lines[row] for row in np.flatnonzero(~keep)]
    notes = [*source.notes, *layout.notes, *body.notes, *convert.notes]
    notes += report(f"Left out, for lack of a value in {' or '.join(map(repr, labels))}", lacking)
    if positions[0] == 0 and not layout.names[0] and any(layout.names):
        notes.append("Column 0 has no name, so it may only number the rows.")
    return Dataset(
        values[0][keep],
        values[1][keep],
        labels[0],
        labels[1],
        file.name,
        None if groups is None else groups[keep],
        tuple(notes),
    )
