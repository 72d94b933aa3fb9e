"""Takes this machine's folders out of a text that is to be published."""

import os
import re
from pathlib import Path

_START = re.compile(r"(?<![\w.~/)\]}])(?:file://)?(?=/\.?\w)")
_END = re.compile(r"""[/\s:,;)\]'"\\]|\.?$|\.\s""")
_BEYOND = re.compile(r"""/[^\s:,;)\]'"\\]+""")
_PICKLE = re.compile(r"""pickle\.loads\(b(['"])(?:\\.|(?!\1)[^\\])*\1\)""")
LONGEST = 1000


def without_paths(text: str) -> str:
    """A path of this machine is written from the current folder, or else by its last name.

    A pickle cannot be edited, so one that holds such a path is left out.
    """
    text = _PICKLE.sub(lambda found: _unless_it_holds_a_path(found[0]), text)
    kept, place = "", 0
    for start in _START.finditer(text):
        if start.start() >= place and (path := _path_at(text, start.end())):
            kept += text[place : start.start()] + _shortened(Path(path))
            place = start.end() + len(path)
    return kept + text[place:]


def _unless_it_holds_a_path(call: str) -> str:
    slashes = re.finditer(r"/(?=\.?\w)", call)
    holds_one = "pathlib" in call or any(_path_at(call, each.start()) for each in slashes)
    return "pickle.loads(...)" if holds_one else call


def _path_at(text: str, start: int) -> str:
    """The longest start that exists, since a name may have spaces in it, and the names after it."""
    rest = text[start : start + LONGEST].partition("\n")[0]
    paths = (rest[: end.start()] for end in _END.finditer(rest, 2))
    if not (path := max(filter(os.path.exists, paths), key=len, default="")):
        return ""
    if beyond := _BEYOND.match(rest, len(path)):
        path += beyond[0].rstrip(".")
    # A lone /var tells nothing of this machine, and may well be a quotient.
    return path if "/" in path[1:] or Path(path) in (Path.home(), Path.cwd()) else ""


def _shortened(path: Path) -> str:
    here, home = Path.cwd(), Path.home()
    if path.is_relative_to(here) and here not in home.parents:
        return path.relative_to(here).as_posix()
    return "~" if path == home else path.name
