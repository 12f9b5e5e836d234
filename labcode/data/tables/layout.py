"""Find the header and the first row of data, among titles, comments and units."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from numbers import Integral
from statistics import mode

from labcode.data.tables.dates import DATE
from labcode.data.tables.files import Row, Source, is_comment, split
from labcode.data.tables.notes import report

NUMBER = re.compile(r"[-+−$€£ ]*[.,]?\d[\d.,:'’\s]*([eE][-+]?\d+)?[%$€£ ]*")
MISSING = re.compile(r"(?i)n[./]?[ad]\.?|nan|null|none|missing|[-+]?inf(inity)?|#.*[!?A]|[\W_]*")
UNIT = re.compile(
    r"[(\[].*[)\]]|[°%].?|\w{1,3}/\w{1,3}|[kcmµn]?(m|g|s|V|A|W|N|J|Pa|Hz)|K|h|min|sec"
    r"|(?i:units?|years|seconds|met(re|er)s|volts|deg ?[CF]?)"
)


@dataclass
class Layout:
    names: list[str]  # One for each column; empty where it has none.
    units: list[str]
    start: int  # How many rows lie above the data.
    notes: list[str]

    def position(self, column: str | int) -> int:
        """Where a column is. Case and blanks count only if they tell two names apart."""
        if isinstance(column, Integral):
            found = [int(column)] if 0 <= int(column) < len(self.names) else []
        else:
            found = [i for i, name in enumerate(self.names) if name == column] or [
                i
                for i, name in enumerate(self.names)
                if plain(str(column)) in (plain(name), plain(self.label(i)))
            ]
        if len(found) != 1:
            problem = "more than one" if found else "no"
            raise ValueError(f"There is {problem} column {column!r}. {self.choices()}")
        return found[0]

    def choices(self) -> str:
        listed = ", ".join(f"{i}: {name or '(no name)'}" for i, name in enumerate(self.names))
        return f"Pass a name or a position from these columns: {listed}."

    def label(self, position: int) -> str:
        name = self.names[position] or f"column {position}"
        unit = self.units[position].strip("()[]") if position < len(self.units) else ""
        return f"{name} ({unit})" if is_word(unit) or unit == "%" else name


def plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or DATE.match(cell))


def is_word(cell: str) -> bool:
    return not is_value(cell) and not MISSING.fullmatch(cell)


def is_data(row: list[str], numeric: set[int]) -> bool:
    cells = [cell for at, cell in enumerate(row) if at in numeric]
    return any(map(is_value, cells)) and not any(map(is_word, cells))


class Head:
    """The first rows of a file. Those that hold data show the width and the numeric columns."""

    def __init__(self, rows: list[Row], source: Source) -> None:
        self.lines = [line for line, _ in rows]
        self.rows = [[cell.strip() for cell in cells] for _, cells in rows]
        self.source = source
        self.comments = {i for i, row in enumerate(self.rows) if row and is_comment(row[0])}
        values = {
            i: columns
            for i, row in enumerate(self.rows)
            if i not in self.comments and (columns := [a for a, c in enumerate(row) if is_value(c)])
        }
        if not values:
            raise ValueError("There are no rows of numbers. Check the file, or pass separator=.")
        data = [i for i in values if len(values[i]) > 1] or list(values)
        self.width = mode(len(self.rows[i]) for i in reversed(data))
        counts = Counter(at for i in data for at in values[i])
        self.numeric = {at for at, count in counts.items() if 2 * count >= max(counts.values())}
        data = [i for i in data if is_data(self.rows[i], self.numeric)] or data
        self.widths = {len(self.rows[i]) for i in data}
        data = [i for i in data if len(self.rows[i]) == self.width] or data
        self.first, self.second, self.middle = data[0], data[:2][-1], data[len(data) // 2]

    def names(self, i: int) -> list[str]:
        """Row `i`, read as column names."""
        if self.source.separator == " ":
            return aligned_names(self.source.head[self.lines[i] - 1], self.width)
        row = self.rows[i]
        if i in self.comments and len(row) == 1:  # NumPy writes "# x y" above any separator.
            return aligned_names(row[0], self.width)
        return [row[0].lstrip("# ") or row[0], *row[1:]] if row else []

    def words(self, i: int) -> int:
        """How many different words row `i` has where the data have numbers."""
        return len({c for at, c in enumerate(self.names(i)) if at in self.numeric and is_word(c)})

    def years(self, i: int) -> int:
        return sum(bool(re.fullmatch(r"(19|20)\d\d", cell)) for cell in self.rows[i])

    def could_be_header(self, i: int) -> bool:
        names = self.names(i)
        if i in self.comments:  # Prose has words too, but rarely one for each column.
            fits = len(names) == self.width
        else:  # R writes one name too few.
            fits = self.source.separator != " " or len(names) in {*self.widths, self.width - 1}
        is_setting = bool(names) and names[0].endswith((":", "=")) and not names[-1].endswith(":")
        return fits and not is_setting and self.words(i) > 0 and sum(map(bool, names)) > 1

    def is_units(self, i: int) -> bool:
        cells = [cell for cell in self.names(i) if cell]
        units = sum(bool(UNIT.fullmatch(cell)) for cell in cells)
        return i > 0 and self.could_be_header(i - 1) and 2 * units >= len(cells)

    def header(self, wanted: list[str]) -> int | None:
        """The row that has the `wanted` names, or else the likeliest one."""
        above = [i for i in range(self.middle + 1) if i < self.first or i not in self.comments]
        asked = set(map(plain, wanted))
        named = [i for i in above if asked and asked <= set(map(plain, self.names(i)))]
        if not named and self.years(self.first) == len(self.numeric) > 1 > self.years(self.second):
            return self.first  # A column for each year.
        # One line of details, such as a station's position, may pass for data.
        early = [i for i in above if i < self.second]
        likely = [i for i in named or early if self.could_be_header(i)]
        return max(likely or named, key=self.rank, default=None)

    def rank(self, i: int) -> tuple[int, ...]:
        return (i < self.first, i not in self.comments, not self.is_units(i), self.words(i), i)

    def layout(self, wanted: list[str]) -> Layout:
        header = self.header(wanted)
        if header is None:
            data = (i for i, row in enumerate(self.rows) if is_data(row, self.numeric))
            start = next((i for i in data if i not in self.comments), self.first)
            note = f"No column names were found; the data start on line {self.lines[start]}."
            return Layout([""] * self.width, [], start, [note, *self.skipped(start)])
        names, below, notes = self.names(header), header + 1, self.skipped(header)
        if any(map(is_value, names)):
            notes.append(f"Line {self.lines[header]} was read as the column names.")
        if below < len(self.rows) and self.words(below):
            units = self.names(below)
            fits = len(units) == len(names) and not any(map(is_value, units))
            if fits and (below not in self.comments or self.is_units(below)):
                return Layout(names, units, below + 1, notes)
        return Layout(names, [], below, notes)

    def skipped(self, top: int) -> list[str]:
        lines = [self.lines[i] for i in range(top) if any(self.rows[i]) and i not in self.comments]
        return report("Skipped above the table", lines)


def aligned_names(line: str, width: int) -> list[str]:
    """The names above columns aligned with blanks, which may hold a blank themselves."""
    line = line.strip().lstrip("# \t")
    apart = re.split(r"\s{2,}|\t", line)
    if len(apart) == width and '"' not in line:
        return apart
    words = next(split([line.replace("\t", " ")], " ", []))[1]
    return words if len(words) == width else re.findall(r'[^\s"]+(?: [(\[°][^\s]*)?', line)
