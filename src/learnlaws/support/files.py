"""Output files: refused before any work if they cannot be written, and replaced atomically."""

import os
import re
import secrets
import shutil
from pathlib import Path

from learnlaws.spec.arguments import InputError
from learnlaws.support import overwrites

_UNKNOWN_NAMES = re.compile("(?!)")


def writable(name: str, path: str | os.PathLike[str]) -> Path:
    """The path, once it is clear that `replace` can write there."""
    target = _probed(name, path)
    if not is_stream(target):
        overwrites.will_write(overwrites.Output(name, target.absolute()))
    return target


def _probed(name: str, path: str | os.PathLike[str]) -> Path:
    target = Path(path)
    try:
        if target.is_dir():
            raise InputError(f"{name}: {str(path)!r} is a folder")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{name}: {str(path)!r} is read-only")
        if not is_stream(target):
            draft = _draft_of(target.resolve())
            draft.touch(exist_ok=False)
            draft.unlink()
    except OSError as error:
        raise InputError(f"{name}: cannot write {str(path)!r}: {error.strerror}") from None
    except RuntimeError:
        raise InputError(f"{name}: {str(path)!r} is a loop of links") from None
    return target


def folder(
    name: str, path: str | os.PathLike[str], names: re.Pattern[str] = _UNKNOWN_NAMES
) -> Path:
    """A folder to write files with such `names` in, refused now if it could not be made later."""
    target = Path(path)
    nearest = next(
        place for place in (target, *target.absolute().parents) if os.path.lexists(place)
    )
    if not nearest.is_dir():
        raise InputError(f"{name}: {str(nearest)!r} is not a folder")
    _probed(name, nearest / ".learnlaws-probe")
    overwrites.will_write(overwrites.Output(name, target.resolve(), names))
    return target


def replace(path: Path, content: str | bytes) -> None:
    """Write the whole of `content`, or leave the old file as it was."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    overwrites.about_to_change(path)
    target = path.resolve()
    draft = _draft_of(target)
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def withdraw(path: Path) -> None:
    """Remove an earlier output that no longer holds. Any other file stays."""
    if not is_stream(path) and overwrites.is_ours(path):
        path.unlink()


def is_stream(path: Path) -> bool:
    """A pipe, a device or a file that the shell opened: it is written to, and never replaced."""
    is_descriptor = re.fullmatch(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+", str(path))
    return path.exists() and (bool(is_descriptor) or not path.is_file())


def _draft_of(target: Path) -> Path:
    return target.with_name(f".learnlaws-{secrets.token_hex(4)}.tmp")
