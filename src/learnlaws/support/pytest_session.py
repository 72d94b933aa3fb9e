"""What the pytest plugin and the tests of `parametrize_with_laws` tell one another."""

from pathlib import Path
from typing import Any


class Session:
    """What one pytest run asks of its laws, and the outcomes that it has yet to be told of."""

    def __init__(self) -> None:
        self.overrides: dict[str, Any] = {}
        self.save: Path | None = None
        self.finished: list[tuple[str, int, str]] = []
        self.called = False
        self.stderr = 2


sessions = [Session()]  # a stack, since one pytest run can start another


def current() -> Session:
    return sessions[-1]
