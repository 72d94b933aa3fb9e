"""A sort made of others, so that a statement can take a law or a run as one variable."""

from dataclasses import dataclass
from typing import Any

from learnlaws.proofs.kernel.sorts import Sort, Supply
from learnlaws.spec.logic import Value, all_of


@dataclass(frozen=True, eq=False)
class Structure(Sort):
    """The named tuples of one `kind`, whose fields have these sorts."""

    kind: type[Any]
    fields: tuple[Sort, ...]

    def variable(self, name: str) -> Value:
        return self.kind(*(sort.variable(f"{name}.{i}") for i, sort in enumerate(self.fields)))

    def small(self, supply: Supply, size: int) -> Value:
        return self.kind(*(sort.small(supply, size) for sort in self.fields))

    def admits(self, value: Value) -> Value:
        # A statement calls the value's methods, so another class would make it another statement.
        if type(value) is not self.kind:
            raise TypeError(f"expected a {self.kind.__name__}, not a {type(value).__name__}")
        return all_of(*(sort.admits(part) for sort, part in zip(self.fields, value, strict=True)))

    def meanings(self, name: str, value: Value) -> dict[str, Value]:
        parts = (sort.meanings(f"{name}.{i}", value[i]) for i, sort in enumerate(self.fields))
        return {symbol: meaning for part in parts for symbol, meaning in part.items()}
