"""The tables that a subject with no spec can take, as far as its tags and parameters say."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.oracle.subjects.estimators import parameters_of, steps_of, tag
from learnlaws.spec.generators.dataset import Dataset, available_containers
from learnlaws.spec.generators.untied import DIGITS


@dataclass(frozen=True)
class Domain:
    features: int | None = None
    names: tuple[str, ...] | None = None
    """The columns of the data frame that the subject needs. Empty if any names will do."""
    coded: bool | tuple[int, ...] = False
    """Whether the features are categories, or which of them are."""
    positive: bool = False
    positive_targets: bool = False

    def holding(self, data: Dataset) -> Dataset:
        """The dataset, moved into the domain."""
        rows, table = len(data.X), np.array(data.X + data.queries)
        if self.positive:
            table = np.round(table + np.ceil(0.1 - table.min(axis=0)), DIGITS)
        for column in range(table.shape[1]) if self.coded is True else self.coded or ():
            known = table[:rows, column]  # thirds of the rows, so that no query has a new code
            table[:, column] = np.digitize(table[:, column], np.quantile(known, [1 / 3, 2 / 3]))
        data = replace(data, X=table[:rows].tolist(), queries=table[rows:].tolist())
        if self.positive_targets:
            floor = int(np.floor(min(data.y))) - 1
            data = replace(data, y=[round(target - floor, DIGITS) for target in data.y])
        if self.names is not None:
            data = replace(data, container="frame", names=list(self.names) or None)
        return data


def domains(subject: Subject, stated: Domain) -> Iterator[Domain]:
    """The domain that the subject declares, and then guesses for one that declares too little."""
    model, columns = subject.original, _columns(subject.original)
    declared = replace(
        stated,
        features=stated.features or (1 if tag(model, "input_tags.two_d_array") is False else None),
        coded=stated.coded or bool(tag(model, "input_tags.categorical")),
        positive=bool(tag(model, "input_tags.positive_only")),
        positive_targets=bool(tag(model, "target_tags.positive_only")),
    )
    if names := tuple(name for name in columns if isinstance(name, str)):
        coded = tuple(place for place, name in enumerate(names) if columns[name])
        declared = replace(declared, features=len(names), names=names, coded=coded)
    elif columns:
        width = max(place + 1 if place >= 0 else -place for place in columns)
        coded = tuple(place % width for place in columns if columns[place])
        declared = replace(declared, features=stated.features or width, coded=coded)
    yield declared
    yield replace(declared, positive=True)
    yield replace(declared, positive=True, coded=True)
    if not subject.named("classes") and tag(model, "estimator_type") != "classifier":
        yield replace(declared, positive=True, positive_targets=True)
    if "frame" in available_containers() and subject.takes_containers:
        yield replace(declared, names=declared.names or ())
    if declared.features is None:
        yield from (replace(declared, features=count) for count in (1, 2, 12, 32))


def _columns(estimator: Any) -> dict[Any, bool]:
    """The columns that a `ColumnTransformer` names, each with whether it is a category."""
    found: dict[Any, bool] = {}
    for part in (estimator, *parameters_of(estimator).values()):
        for _, transformer, columns in getattr(part, "transformers", None) or ():
            inside = (transformer, *steps_of(transformer).values())
            encodes = any(tag(step, "input_tags.categorical") for step in inside)
            for column in columns if isinstance(columns, list | tuple) else [columns]:
                if type(column) in (str, int):
                    found[column] = found.get(column, False) or encodes
        if found:  # a later one sees only what this one gives it
            break
    return found
