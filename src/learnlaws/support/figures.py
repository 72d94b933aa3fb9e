"""Files that figures are written to."""

import io
import os
from pathlib import Path
from typing import TYPE_CHECKING

from learnlaws.spec.arguments import InputError, shown
from learnlaws.support import extras, files

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def figure_file(name: str, path: str | os.PathLike[str]) -> Path:
    """The path, once it is clear that a figure can be drawn there."""
    if _format_of(Path(path)) not in ("png", "svg", "pdf"):
        raise InputError(f"{name} must end in .png, .svg or .pdf, not {shown(str(path))}")
    extras.require("matplotlib", extra="report", purpose=name)
    return files.writable(name, path)


def save_figure(figure: "Figure", path: Path) -> None:
    files.replace(path, rendered(figure, _format_of(path)))


def rendered(figure: "Figure", file_format: str) -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format=file_format, metadata={"Creator": "learnlaws"})
    return content.getvalue()


def _format_of(path: Path) -> str:
    return path.suffix[1:].lower()
