"""Saved failures: plain JSON, so that reading one runs nothing."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from learnlaws.spec.arguments import InputError, shown
from learnlaws.support import documents, files

SCHEMA = "learnlaws.failure/1"
FIELDS = ("subject", "contract", "law", "summary", "observed", "allowed", "hint", "case")
MAX_BYTES = 10_000_000


def write(path: str | os.PathLike[str], failure: Mapping[str, Any]) -> None:
    """One field a line: a case's rows would fill pages if each number had a line of its own."""
    document = {"schema": SCHEMA, **failure}
    lines = (f'  "{key}": {documents.dumps(value, indent=None)}' for key, value in document.items())
    files.replace(files.writable("path", path), "{\n" + ",\n".join(lines) + "\n}\n")


def read(path: str | os.PathLike[str]) -> dict[str, Any]:
    name = repr(str(path))
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES:,} bytes, so it is no saved failure")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not JSON: {error}") from None
    schema = document.get("schema") if isinstance(document, dict) else None
    if schema != SCHEMA:
        raise InputError(f"{name} is no saved failure: its schema is {shown(schema)}, not {SCHEMA}")
    for key in ("subject", "contract", "law"):
        if not isinstance(document.get(key), str):
            raise InputError(f"{name}: {key} must be a string, not {shown(document.get(key))}")
    if document.get("case") is None:
        raise InputError(f"{name} has no case")
    return dict(document)


def place_for(directory: Path, subject: str, contract: str, law: str) -> Path:
    """A file in the folder that no other subject or law shares."""
    directory.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256(f"{subject} {contract}".encode(errors="replace")).hexdigest()[:8]
    stem = re.sub(r"[^\w-]+", "-", f"{subject.partition('(')[0][:60]}-{law}").strip("-")
    return directory / f"{stem}-{digest}.json"
