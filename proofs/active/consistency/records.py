"""A sort made of others, so that a statement can take a law or a run as one variable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from learnlaws.proofs.kernel.sorts import Sort, Supply
from learnlaws.spec.logic import Value, all_of


@dataclass(frozen=True, eq=False)
class Record(Sort):
    """The named tuples of one `kind`, whose fields have these sorts."""

    kind: Callable[..., Any]
    fields: Sequence[Sort]

    def variable(self, name: str) -> Value:
        return self.kind(*(sort.variable(f"{name}.{i}") for i, sort in enumerate(self.fields)))

    def small(self, supply: Supply, size: int) -> Value:
        return self.kind(*(sort.small(supply, size) for sort in self.fields))

    def admits(self, value: Value) -> Value:
        return all_of(*(sort.admits(part) for sort, part in zip(self.fields, value, strict=True)))
