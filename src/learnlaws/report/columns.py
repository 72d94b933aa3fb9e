"""Rows of plain text, aligned in columns."""

import shutil
from collections.abc import Iterable, Sequence
from io import StringIO

WIDEST, NARROWEST = 100, 60


def columns(rows: Iterable[Sequence[str]], indent: int = 2) -> str:
    """The last column wraps to fit the terminal. Nothing in a cell is read as markup."""
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Column, Table
    from rich.text import Text

    if not (cells := [[Text(cell) for cell in row] for row in rows]):
        return ""
    labels = (Column(no_wrap=True) for _ in cells[0][1:])
    table = Table.grid(*labels, Column(overflow="fold"), padding=(0, 2))
    for row in cells:
        table.add_row(*row)
    width = max(NARROWEST, min(WIDEST, shutil.get_terminal_size((WIDEST, 0)).columns))
    page = StringIO()
    Console(file=page, width=width, color_system=None).print(Padding(table, (0, 0, 0, indent)))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())
