"""Read x and y from a user's own file.

`files` gives rows of text, `layout` finds the header among them, `body` gathers the chosen
columns, `columns` converts them as `numbers` or `dates`, and `load` joins the steps.
"""

from labcode.data.tables.load import load_table

__all__ = ["load_table"]
