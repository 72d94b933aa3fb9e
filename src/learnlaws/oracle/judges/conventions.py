"""Where a contract leaves a choice of conventions, which of them a subject's answers follow."""

from collections.abc import Iterable

from learnlaws.oracle.judges.faults import jointly_wrong
from learnlaws.oracle.subjects.runs import Run


class Conventions:
    """The conventions that explain every answer so far. A subject must keep to one."""

    def __init__(self) -> None:
        self._left: dict[str, set[str]] = {}
        self._witnesses: dict[str, list[tuple[Run, int, set[str]]]] = {}

    def keep(self, topic: str, fitting: Iterable[str], run: Run, query: int) -> None:
        fitting = set(fitting)
        left = self._left.get(topic)
        if left is not None and left <= fitting:
            return
        witnesses = self._witnesses.setdefault(topic, [])
        witnesses.append((run, query, fitting))
        self._left[topic] = fitting if left is None else left & fitting
        if not self._left[topic]:
            fits = " then ".join("/".join(sorted(names)) for *_, names in witnesses)
            raise jointly_wrong(
                f"the answers follow no single convention for {topic}",
                f"one convention throughout, but these follow {fits}",
                [(run, query) for run, query, _ in witnesses],
            )
