"""Writes the runs behind a violation as a program that needs numpy and the subject alone."""

from collections.abc import Iterator
from typing import Any

from learnlaws.oracle.engine.source import Source
from learnlaws.oracle.subjects.runs import Evidence, Run, partial_fit_keywords, parts_of

COPIES = {
    "pickle": ("import pickle", "pickle.loads(pickle.dumps(model))"),
    "deepcopy": ("import copy", "copy.deepcopy(model)"),
    "clone": ("from sklearn.base import clone", "clone(model)"),
}


def snippet(evidence: Evidence) -> str:
    script, lines = _Script(evidence), []
    if any(run.subject.is_routed for run in evidence.runs):
        script.source.imports.add("import sklearn")
        lines.append("sklearn.set_config(enable_metadata_routing=True)")
    lines += [line for run in evidence.runs for line in (*script.steps(run), "")]
    reads = [script.read(*read) for read in evidence.reads]
    return script.source.program([*lines[:-1], evidence.test.format(*reads)])


class _Script:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self.source = evidence, Source()
        self.source.imports.add("import numpy as np")
        self._names: list[tuple[Run, str, list[int], str]] = []

    def steps(self, run: Run) -> Iterator[str]:
        yield from self._fitting(run)
        yield from self._asking(run)

    def _fitting(self, run: Run) -> Iterator[str]:
        subject, steps = run.subject, run.steps
        if run.whole:
            whole, expression = run.whole
            yield from self._fitting(whole)
            yield f"\nmodel = model{'.' * (expression[0] != '[')}{expression}"
        elif run.earlier:
            yield from self.steps(run.earlier)
            yield ""
            if steps.later_settings:
                yield f"model.set_params(**{self.source.of(steps.later_settings)})"
        else:
            yield from self.source.seeding(steps.global_seed, run.generators)
            seeds = subject.settings(steps.seed)
            model = subject.fresh(seeds) if subject.has_state else subject.original
            yield f"model = {self.source.of(model)}"
            if steps.settings:
                yield f"model.set_params(**{self.source.of(steps.settings)})"
        yield from self._copying(steps.copy == "clone" and steps.copy)
        for place, part in enumerate(parts_of(run.data, steps.cuts)):
            if place and steps.peeks:
                yield self.source.assign("queries", subject.table(run.data, run.data.queries))
                yield from (subject.ask_source(output, False) for output in steps.peeks)
            yield self.source.assign("X", subject.table(part, part.X))
            yield self.source.assign("y", subject.target(part))
            if part.weights:
                yield self.source.assign("weights", part.weight_column())
            if steps.cuts:
                keywords = partial_fit_keywords(run, part.weight_column())
                written = (f", {key}={self.source.of(value)}" for key, value in keywords.items())
                yield f"model.partial_fit(X, y{''.join(written)})"
            elif not run.whole:
                yield from subject.fit_source(part.weights is not None)
            yield from self._copying(steps.copy != "clone" and steps.copy)

    def _copying(self, way: Any) -> Iterator[str]:
        if way:
            self.source.imports.add(COPIES[way][0])
            yield f"model = {COPIES[way][1]}"

    def _asking(self, run: Run) -> Iterator[str]:
        data, read = run.data, {output for _, output, _ in self._evidence.reads}
        for batch, outputs in run.asked:
            answer = run.answers.get(batch[0])
            if answer and answer.error and answer.error.detail is not self._evidence:
                continue  # it raises, and is entitled to
            rows = [data.queries[q] for q in batch]
            yield self.source.assign("queries", run.subject.table(data, rows))
            # Outputs after the last that is read can have changed nothing.
            while len(run.asked) == 1 and read and outputs[1:] and outputs[-1] not in read:
                outputs = outputs[:-1]
            for output in outputs:
                taken = sum(name == output for _, name, _, _ in self._names)
                variable = f"{output}_{taken + 1}" if taken else output
                self._names.append((run, output, batch, variable))
                call = run.subject.ask_source(output, data.weights is not None)
                yield f"{variable} = {f'np.asarray({call})' if data.container == 'frame' else call}"

    def read(self, run: Run, output: str, query: int | None) -> str:
        """The expression for an output at a query, from the last batch that had it."""
        for its_run, its_output, batch, variable in reversed(self._names):
            if its_run is run and its_output == output and (query is None or query in batch):
                return variable if query is None else f"{variable}[{batch.index(query)}]"
        raise LookupError(f"{output} were never asked for query {query}")
