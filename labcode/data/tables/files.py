"""Turn a text file or a workbook into rows of text cells."""

import csv
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import repeat
from pathlib import Path

from bs4.dammit import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from labcode.data.tables.notes import report

WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
MAX_TEXT_MB, MAX_WORKBOOK_MB, MAX_LINES = 250, 50, 5_000_000
HEAD = 1000  # The table must start within so many lines.

Row = tuple[int, list[str]]  # The line on which a row ends, and its cells.


@dataclass
class Source:
    rows: Iterator[Row]
    notes: list[str]  # Complete once the rows have been read.
    separator: str = ""  # A workbook has none.
    head: tuple[str, ...] = ()  # The first lines of a text file, as typed.


def locate(path: str | os.PathLike[str]) -> Path:
    """The file that `path` means, which may start with ~ or keep the quotes it was copied with."""
    typed = os.fspath(path)
    file = Path(os.path.expanduser(typed.strip('"'))).absolute()
    if os.path.isfile(file):
        return file
    if re.search(r"[\x00-\x1f]", typed):
        advice = (
            r"Python read a backslash in the path as a special character, as in \t or \n. "
            r'Put an r before the opening quote: r"C:\temp\new.csv".'
        )
    elif "://" in typed:
        advice = "That is a web address: download the file and pass its path."
    elif os.name != "nt" and re.match(r'"?[A-Za-z]:[\\/]', typed):
        advice = "That is a Windows path, and Python is not running on Windows: upload the file."
    elif os.path.isdir(file):
        advice = "That is a folder: add the name of the file."
    else:
        neighbours = os.listdir(file.parent) if os.path.isdir(file.parent) else []
        advice = "".join(f"Did you mean {n}? " for n in get_close_matches(file.name, neighbours, 1))
        advice += f"Put the file in the current folder, {Path.cwd()}, or pass its full path."
    raise FileNotFoundError(f"There is no file at {file}. {advice}")


def read_rows(file: Path, separator: str | None, sheet: str | None, decimal: str) -> Source:
    is_workbook = file.suffix.lower() in WORKBOOKS
    size, limit = file.stat().st_size / 1e6, MAX_WORKBOOK_MB if is_workbook else MAX_TEXT_MB
    if size > limit:
        raise ValueError(
            f"The file has {size:,.0f} MB and the limit is {limit} MB. Save fewer rows or columns."
        )
    return read_workbook(file, sheet, decimal) if is_workbook else read_text(file, separator)


def read_workbook(file: Path, name: str | None, decimal: str) -> Source:
    try:
        with CalamineWorkbook.from_path(file) as book:
            names = book.sheet_names
            if name is not None and name not in names:
                raise ValueError(f"There is no sheet {name!r}. Pass sheet= one of {names}.")
            sheet = book.get_sheet_by_name(name or names[0], load_merged_cells=False)
    except CalamineError as error:
        raise ValueError(
            f"This is not a readable workbook ({error}). Save it again as xlsx or CSV."
        ) from None

    def text(cell: object) -> str:
        if type(cell) is float:
            return repr(cell).removesuffix(".0").replace(".", decimal)
        return " ".join(str(cell).split())

    rows = (list(map(text, row)) for row in sheet.to_python())
    note = f"The first of the sheets {names} was read; sheet= picks another."
    first_line = sheet.start[0] + 1 if sheet.start else 1
    return Source(enumerate(rows, first_line), [note] if names[1:] and not name else [])


def read_text(file: Path, separator: str | None) -> Source:
    raw = file.read_bytes()
    text = (
        UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup if raw else ""
    )
    if text is None or "\0" in text[:100]:
        raise ValueError("This is not a text file. Unpack it, or save it as CSV UTF-8 or xlsx.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n", MAX_LINES)
    if len(lines) > MAX_LINES and lines[-1]:
        raise ValueError(f"The limit is {MAX_LINES:,} lines and the file has more. Save fewer.")
    head = tuple(lines[:HEAD])
    if separator is None:
        separator = sniff(head)
    elif len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator is {separator!r}. Use one character, such as ';' or ' '.")
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    elif '"' not in text:  # Without quotes, the plain way gives the same cells sooner.
        return Source(enumerate(map(str.split, lines, repeat(separator)), 1), [], separator, head)
    notes: list[str] = []
    return Source(split(lines, separator, notes), notes, separator, head)


def sniff(head: tuple[str, ...]) -> str:
    """The separator, judged by the middle of the table, away from titles and footnotes."""
    data = [line for line in head if re.search(r"\d\D+\d", line) and not is_comment(line)]
    if not data:
        raise ValueError("There is no line with two numbers. Save x and y as two columns.")
    margin = (len(data) + 1) // 4
    middle = data[margin : len(data) - margin]
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", "|", ",", " "]  # In 0,05;0,35 the commas are decimal marks.
    try:
        return sniffer.sniff("\n".join(map(marks, middle)), "".join(sniffer.preferred)).delimiter
    except csv.Error:
        raise ValueError(
            f"It is unclear what separates the columns in {middle[0][:80]!r}. "
            r"x and y need a column each; pass separator=',', ';', '\t' or ' '."
        ) from None


def marks(line: str) -> str:
    """Each mark outside quotes, once, so that padding and short rows do not count."""
    line = re.sub('"[^"]*"|\'', "", line.strip(" "))
    if re.fullmatch(r"[-\d,]*\d( +-?\d[\d,]*)+", line):  # As in 0,05  0,35.
        return " "
    return "".join(sorted(set(line) - {'"'}))


def split(lines: list[str], separator: str, notes: list[str]) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    joined: list[int] = []
    line = 0
    try:
        for cells in reader:
            line += 1
            if reader.line_num > line:  # A stray quote or ditto mark swallows rows in this way.
                joined += range(line, reader.line_num + 1)
                line = reader.line_num
            yield line, cells
    except csv.Error:
        raise ValueError(
            f"A cell on line {line + 1} does not end. Look there for a stray quotation mark."
        ) from None
    notes += report("Joined into longer rows by quotation marks", joined)


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("#")
