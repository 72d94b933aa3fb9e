"""Writes the runs behind a violation as a program that needs numpy and the subject alone."""

from collections.abc import Iterator
from typing import Any

from learnlaws.oracle.engine.source import Source, assignment
from learnlaws.oracle.learners.runs import Evidence, Run
from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.spec.generators.dataset import Dataset


def snippet(subject: Subject, evidence: Evidence) -> str:
    source = Source()
    source.imports.add("import numpy as np")
    script = _Script(subject, source)
    lines = [line for run in evidence.runs for line in (*script.steps(run, evidence), "")]
    reads = [script.read(*read) for read in evidence.reads]
    return source.program([*lines[:-1], evidence.test.format(*reads)])


def _table(data: Dataset, rows: list[list[Any]]) -> str:
    """Source for `data.table(rows)`."""
    number = int if data.dtype_of(rows) == "int64" else float
    text = repr([[x if x is None else number(x) for x in row] for row in rows])
    text = text.replace("None", "np.nan")
    if data.container == "list":
        return text
    options = ", dtype=np.float32" * (data.dtype == "float32")
    array = (
        f"np.array({text}{options}{', order=' + repr('F') if data.container == 'fortran' else ''})"
    )
    if data.container != "frame":
        return array
    return f"pd.DataFrame({array}, index=range({len(rows)})[::-1]).add_prefix('x')"


def _column(data: Dataset, values: list[Any]) -> str:
    if data.container == "frame":
        return f"pd.Series({values}, index=range({len(values)})[::-1])"
    return repr(values) if data.container == "list" else f"np.array({values})"


class _Script:
    def __init__(self, subject: Subject, source: Source) -> None:
        self._subject, self._source = subject, source
        self._names: list[tuple[Run, str, list[int], str]] = []

    def steps(self, run: Run, evidence: Evidence) -> Iterator[str]:
        data, weighted = run.data, run.data.weights is not None
        if run.earlier:
            yield from self.steps(run.earlier, Evidence([], "pass"))
            yield ""
        else:
            if "random" in run.generators:
                self._source.imports.add("import random")
            yield from (f"{generator}.seed(0)" for generator in run.generators)
            yield f"model = {self._subject.source(self._source)}"
        if data.container == "frame":
            self._source.imports.add("import pandas as pd")
        yield assignment("X", _table(data, data.X))
        yield assignment("y", _column(data, data.y))
        if data.weights:
            yield assignment("weights", _column(data, list(map(float, data.weights))))
        yield from self._subject.fit_source(weighted)
        for batch, outputs in run.asked:
            answer = run.answers.get(batch[0])
            if answer and answer.error and answer.error.detail is not evidence:
                continue  # it raises, and is entitled to
            yield assignment("queries", _table(data, [data.queries[q] for q in batch]))
            for output in outputs:
                taken = sum(name == output for _, name, _, _ in self._names)
                variable = f"{output}_{taken + 1}" if taken else output
                self._names.append((run, output, batch, variable))
                call = self._subject.ask_source(output, weighted)
                yield f"{variable} = {f'np.asarray({call})' if data.container == 'frame' else call}"

    def read(self, run: Run, output: str, query: int | None) -> str:
        """The expression for an output at a query, from the last batch that had it."""
        for its_run, its_output, batch, variable in reversed(self._names):
            if its_run is run and its_output == output and (query is None or query in batch):
                return variable if query is None else f"{variable}[{batch.index(query)}]"
        raise LookupError(f"{output} were never asked for query {query}")
