"""The laws that the form of the input changes nothing: labels, containers, dtypes, sparsity."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Hang, Violation
from learnlaws.oracle.laws.examiner import Examiner, saying
from learnlaws.oracle.laws.law import (
    Parts,
    classifiers,
    law,
    refused,
    regressors,
    unless_approximate,
)
from learnlaws.oracle.laws.probing import DELIBERATE, TWO
from learnlaws.oracle.subjects.data import ALL_DTYPES, classes_of, moved, with_labels, with_rows
from learnlaws.oracle.subjects.estimators import tag
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.generators.dataset import LABELS, Dataset, available_containers
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.generators.sparse import SPARSE
from learnlaws.spec.generators.untied import separated

Drawer = Callable[..., Dataset]
CONTAINED = {"list": "lists", "frame": "a data frame", "fortran": "a column-major array"}
STORED = {
    "csr-unsorted": "unsorted sparse indices",
    "csr-zeros": "zeros stored in a sparse table",
    "csr-duplicates": "duplicate sparse entries",
}


@dataclass(frozen=True)
class Forms:
    """The forms that one aspect of the input can take."""

    names: Callable[[Examiner], Sequence[str]]
    """Those that are not the plain one."""
    make: Callable[[Examiner, Drawer, Dice, str], Dataset]
    errors: Callable[[str], Any] = lambda _: DELIBERATE
    """The exceptions that count as refusing a form."""

    def _drawn(self, examiner: Examiner, draw: Drawer, name: str, dice: Dice) -> Dataset | None:
        data = self.make(examiner, draw, dice, name)
        return data if examiner.contract.admits(data) else None

    def refusals(self, examiner: Examiner) -> dict[str, str | None]:
        probe = partial(self._drawn, examiner, examiner.small)
        return {
            name: examiner.refusal(name, partial(probe, name), self.errors(name))
            for name in self.names(examiner)
        }

    def accepted(self, examiner: Examiner) -> list[str]:
        return [name for name, refusal in self.refusals(examiner).items() if not refusal]

    def draw(self, examiner: Examiner, dice: Dice) -> Parts | None:
        data = self._drawn(examiner, examiner.draw, dice.in_turn(self.accepted(examiner)), dice)
        return {"data": data} if data else None

    def remark(self, examiner: Examiner) -> str:
        return refused(self.refusals(examiner))

    def need(self, examiner: Examiner) -> str | None:
        if self.accepted(examiner):
            return None
        return self.remark(examiner) or "the subject takes its data in one form only"

    def declared(self, **more: Any) -> dict[str, Any]:
        return {"draw": self.draw, "needs": [self.need], "remark": self.remark} | more


@contextmanager
def _in_form(form: str, *, fragile: bool = False) -> Iterator[None]:
    """Faults in two forms are two faults."""
    try:
        yield
    except Violation as violation:
        violation.kind = f"{violation.kind}, with {form}"
        violation.summary = f"with {form}: {violation.summary}"
        violation.fragile |= fragile
        raise


def _label_names(examiner: Examiner) -> list[str]:
    if not examiner.contract.classifies:
        return ["integers"]
    if examiner.plain_labels == "strings":
        return ["strings"]
    names = [name for name in LABELS if name != "indices"]
    if examiner.contract.own_label is not None:
        return [name for name in names if name != "strings"]
    return [*names, "booleans"]


def _with_labels(examiner: Examiner, draw: Drawer, dice: Dice, name: str) -> Dataset:
    if name == "booleans":
        return with_labels(draw(dice, classes=TWO), (False, True))
    return draw(dice, labels=(name,))


LABEL_FORMS = Forms(_label_names, _with_labels)


def _labelled(examiner: Examiner, dice: Dice) -> Parts | None:
    if examiner.contract.exact or examiner.domain.coded or dice.turn % 6 < 5:
        return LABEL_FORMS.draw(examiner, dice) if LABEL_FORMS.accepted(examiner) else None
    return {"data": clusters(examiner, dice), "shift": 1 + dice.below(2)}


def clusters(examiner: Examiner, dice: Dice) -> Dataset:
    """Classes so far apart, and so unlike in size, that no vote at their rows can tie."""
    classes = range(min(examiner.classes[-1], 3), 4)[:1]
    return examiner.domain.holding(separated(dice, examiner.draw(dice, classes=classes)))


def _any_labels(examiner: Examiner) -> str | None:
    return LABEL_FORMS.need(examiner) if examiner.contract.exact or examiner.domain.coded else None


@law(
    **LABEL_FORMS.declared(draw=_labelled, needs=[_any_labels]), cases=40, least=6, when=classifiers
)
def labels(examiner: Examiner, data: Dataset, shift: int = 0) -> None:
    """The answers are right whatever the classes are called.

    For classifiers: labels with gaps, and negative, float, Boolean and string ones. Exchanging
    their names must change nothing either.
    """
    if not shift:
        with _in_form(f"{type(data.y[0]).__name__} labels"):
            return examiner.holds(data)
    # Ties often go to the first class, so only data without any can show a favourite.
    classes = classes_of(data)
    names = np.roll(classes, 1 + (int(shift) - 1) % (len(classes) - 1 or 1)).tolist()
    runs = examiner.run(data), examiner.run(with_labels(data, names))
    renamed = dict(zip(classes, names, strict=True))
    with saying("exchanging the names of the classes changes the answers"):
        return examiner.compare(*runs, rough=True, renamed=renamed, outputs=["predictions"])


@law(**LABEL_FORMS.declared(), cases=20, when=regressors)
def targets(examiner: Examiner, data: Dataset) -> None:
    """The answers are right when the targets are integers."""
    examiner.holds(data)


def _some_weights(examiner: Examiner, dice: Dice, data: Dataset) -> Dataset:
    """With no spec both runs get the weights, so a fault in them is not found twice."""
    if examiner.contract.exact or not examiner.subject.weighted or dice.turn < 3 or dice.one_in(2):
        return data
    weighted = replace(data, weights=[dice.one((1, 2.5, 5, 0.5)) for _ in data.y])
    return weighted if isinstance(examiner.attempt(weighted), Run) else data


def _containers(examiner: Examiner) -> Sequence[str]:
    has_choice = examiner.subject.takes_containers and examiner.domain.names is None
    return available_containers()[1:] if has_choice else ()


def _in_container(examiner: Examiner, draw: Drawer, dice: Dice, name: str) -> Dataset:
    return _some_weights(examiner, dice, replace(draw(dice), container=name))


CONTAINER_FORMS = Forms(
    _containers, _in_container, lambda name: DELIBERATE if name == "fortran" else Exception
)


@law(**CONTAINER_FORMS.declared(), cases=18, least=3)
def containers(examiner: Examiner, data: Dataset) -> None:
    """The answers are right on lists, data frames and column-major arrays.

    For objects and functions. A frame has its index reversed.
    """
    with _in_form(CONTAINED.get(data.container, "an array")):
        examiner.holds(data)


def _dtypes(examiner: Examiner) -> list[str]:
    names = ALL_DTYPES if examiner.subject.takes_containers else ALL_DTYPES[:3]
    return [name for name in names if name != examiner.contract.DTYPE]


def _of_dtype(examiner: Examiner, draw: Drawer, dice: Dice, name: str) -> Dataset:
    if examiner.contract.exact:
        data = draw(dice, dtypes=(name if name.startswith("float") else "int64",))
        return data if name in ALL_DTYPES[:3] else _narrowed(examiner, data, name)
    data, is_coded = replace(draw(dice), dtype=name), bool(examiner.domain.coded)
    if name == "float32":
        return moved(data, lambda x: float(np.float32(x)))
    if name == "bool":
        middles = np.median(data.X, axis=0)
        X, queries = (
            (np.array(rows) >= middles + 0.5 * is_coded).astype(int).tolist()
            for rows in (data.X, data.queries)
        )
        return replace(data, X=X, queries=queries)
    scale, centre = (1, 0) if is_coded else (8, 128 * (name == "uint8"))
    whole = moved(data, lambda x: round(x * scale + centre))
    if name == "uint8":
        if not examiner.contract.classifies and dice.one_in(2):  # the targets are then bytes too
            whole = replace(whole, y=[min(round(y - min(data.y)) + 1, 255) for y in data.y])
        return moved(whole, lambda x: min(max(x, 0), 255))
    between = [[x * scale for x in row] for row in data.queries]
    whole = whole if is_coded or dice.one_in(2) else replace(whole, queries=between)
    return _some_weights(examiner, dice, whole)


def _narrowed(examiner: Examiner, data: Dataset, dtype: str) -> Dataset:
    """Whole numbers as bits, or as bytes that are far enough apart to wrap round if they may be."""
    data = replace(moved(data, lambda x: int(x // 1)), dtype=dtype)
    values = [x for row in data.X + data.queries for x in row]
    low, span = min(0, *values), max(values) - min(0, *values)
    scale = max(255 // (span or 1), 1) if "scaling" in examiner.contract.symmetries else 1
    return moved(data, lambda x: x % 2 if dtype == "bool" else min((x - low) * scale, 255))


DTYPE_FORMS = Forms(_dtypes, _of_dtype)


@law(**DTYPE_FORMS.declared(), cases=40, least=4)
def dtypes(examiner: Examiner, data: Dataset) -> None:
    """The answers are right on float32, integer, unsigned and Boolean features.

    The queries may lie between the integers.
    """
    with _in_form(f"{data.dtype} features"):
        examiner.holds(data, rough=True)


def _uneven(examiner: Examiner, dice: Dice) -> Parts | None:
    data = examiner.draw(
        dice, sizes=("large",), min_rows=520, min_features=examiner.domain.features or 2
    )
    data = with_rows(data, [row * len(data.y) // 520 for row in range(520)])  # they may be sorted
    X, queries = (
        [[float(np.float32(x / 2**15 if j == 0 else x)) for j, x in enumerate(row)] for row in rows]
        for rows in (data.X, data.queries[:12])
    )
    data = replace(data, X=X, queries=queries, dtype="float32")
    return {"data": data} if examiner.contract.admits(data) else None


def _single_precision(examiner: Examiner) -> str | None:
    if (
        examiner.domain.coded
        or examiner.domain.features == 1
        or not examiner.subject.takes_containers
    ):
        return "the subject takes no table of float32 measurements"
    if "cosine" in examiner.subject.named("metric"):
        return "such rows are all but parallel, and float32 loses the angles between them"
    probe = partial(_of_dtype, examiner, examiner.small, name="float32")
    return refused({"float32": examiner.refusal("float32", probe)}) or None


@law(cases=5, least=1, draw=_uneven, needs=[_single_precision], general=unless_approximate)
def feature_scales(examiner: Examiner, data: Dataset) -> None:
    """float32 gives what float64 gives, on many rows whose features differ widely in scale."""
    with saying("float32 changes the answers"):
        examiner.holds(data, rough=True)


def _sparse_names(examiner: Examiner) -> Sequence[str]:
    """With no tags, a subject takes sparse tables if the plainest kind gives the dense answers."""
    if "precomputed" in examiner.subject.named("metric"):
        return ()  # a sparse table of distances is a graph, and what it leaves out is not 0
    takes = tag(examiner.subject.original, "input_tags.sparse")
    if takes is None and _containers(examiner):
        takes = examiner.general.takes_sparse
    return SPARSE if takes and _containers(examiner) else ()


def _as_sparse(examiner: Examiner, draw: Drawer, dice: Dice, name: str) -> Dataset:
    if examiner.contract.exact or examiner.domain.coded:
        return replace(draw(dice), container=name)
    is_square = dice.turn // len(SPARSE) % 2  # so that rows and columns can be confused
    wide = {"min_features": examiner.domain.features or 3} if is_square else {}
    data = replace(draw(dice, **wide), container=name)

    def thinned(rows: list[list[Any]]) -> list[list[Any]]:
        """One row is empty, and no other is, since equal rows would tie."""
        empty = dice.one((0, len(rows) - 1, dice.below(len(rows))))
        kept = [dice.below(len(row)) for row in rows]
        return [
            [x * (i != empty and (j == kept[i] or dice.one_in(2))) + 0.0 for j, x in enumerate(row)]
            for i, row in enumerate(rows)
        ]

    queries = thinned(data.queries)[: len(data.X[0]) if is_square else None]
    return _some_weights(examiner, dice, replace(data, X=thinned(data.X), queries=queries))


SPARSE_FORMS = Forms(_sparse_names, _as_sparse, lambda _: DELIBERATE)


def _sparse_input(examiner: Examiner) -> str | None:
    return (
        SPARSE_FORMS.need(examiner)
        if _sparse_names(examiner)
        else "the subject takes no sparse tables"
    )


@law(**SPARSE_FORMS.declared(needs=[_sparse_input]), cases=21, least=len(SPARSE))
def sparse(examiner: Examiner, data: Dataset) -> None:
    """A sparse table gives the answers of a dense one, however its entries are stored.

    For subjects that take them: CSR, CSC and COO, with unsorted indices and stored zeros. A fault
    that needs duplicate entries is only fragile.
    """
    form = STORED.get(data.container, "a sparse table")
    try:
        # scipy allows duplicate entries, but none of its own operations makes them in a CSR matrix.
        with _in_form(form, fragile=data.container == "csr-duplicates"):
            examiner.holds(data, rough=True)
    except Violation as violation:
        if data.container in STORED and not isinstance(violation, Hang):
            # A fault of every sparse table is one fault.
            sparse.check(examiner, replace(data, container="csr"))
        raise
