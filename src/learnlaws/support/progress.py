"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def progress_bar(label: str | None, total: int) -> Iterator[Callable[..., None]]:
    """Gives a function to call as each of `total` jobs is `done`, or when some are `dropped`.

    No label means no bar.
    """
    if label is None or not sys.stderr.isatty():
        yield lambda done=1, dropped=0: None
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Jobs differ in length and may take minutes, so the time left goes by the last hour.
    options: dict[str, Any] = {"transient": True, "speed_estimate_period": 3600}
    with Progress(*columns, console=Console(stderr=True), **options) as bar:
        task = bar.add_task(label, total=total)

        def advance(done: int = 1, dropped: int = 0) -> None:
            nonlocal total
            if dropped:
                total -= dropped
                bar.update(task, total=total)
            bar.advance(task, done)

        yield advance
