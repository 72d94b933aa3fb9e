"""Files that figures are written to."""

import os
from pathlib import Path

from learnlaws.spec.arguments import InputError, shown
from learnlaws.support import extras, files

FORMATS = ("png", "svg", "pdf")


def format_of(path: Path) -> str:
    return path.suffix[1:].lower()


def figure_file(name: str, path: str | os.PathLike[str], report: Path | None = None) -> Path:
    """The path, once it is clear that a figure can be drawn there and is not to be the `report`."""
    if format_of(Path(path)) not in FORMATS:
        raise InputError(f"{name} must end in .png, .svg or .pdf, not {shown(str(path))}")
    extras.require("matplotlib", extra="report", purpose=name)
    target = files.writable(name, path)
    if report is not None and report.resolve() == target.resolve():
        raise InputError(f"{name} and --output must be different files")
    return target
