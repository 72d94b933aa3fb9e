"""One call of an augmented strategy, and what the base strategy makes of it."""

from typing import Any

import numpy as np

from learnlaws.oracle.strategies.interfaces import entry_of, signature_of
from learnlaws.oracle.strategies.questions import as_indices, split_reply
from learnlaws.spec.arguments import integer


class Request:
    """The caller's arguments, which the base strategy gets as they are but for the batch size."""

    def __init__(
        self, strategy: Any, size_name: str, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self._strategy, self._size_name = strategy, size_name
        self._args, self._kwargs = args, kwargs
        self._signature = signature_of(strategy)
        self._names = list(self._signature.parameters)
        self._given = dict(zip(self._names, args, strict=False)) | kwargs
        self._replies: dict[int | None, Any] = {}
        self._asked: list[Any] = []
        if len(args) < 2:
            self.check()
        self.leading = self._given[self._names[0]], self._given[self._names[1]]
        """(X, y), or modAL's learner and pool."""
        size = self[size_name]
        is_plain = size is None or (type(size) is int and size > 0)
        self.size: int | None = size if is_plain else integer(size_name, size, at_least=1)

    def __getitem__(self, name: str) -> Any:
        """The argument, or its default, or None if the strategy has none of that name."""
        if name in self._given:
            return self._given[name]
        found = self._signature.parameters.get(name)
        return None if found is None or found.default is found.empty else found.default

    def check(self) -> None:
        """Raises TypeError for arguments that the base strategy has not seen and would refuse."""
        if not self._replies:
            self._signature.bind(*self._args, **self._kwargs)

    def reply(self, size: int | None) -> Any:
        """The base strategy's reply for a batch of this size, if it lets the size be chosen."""
        size = None if self.size is None else size
        if size not in self._replies:
            args, kwargs = list(self._args), self._kwargs
            if size != self.size and self._size_name in self._names[: len(args)]:
                args[self._names.index(self._size_name)] = size
            elif size != self.size:
                kwargs = kwargs | {self._size_name: size}
            self._replies[size] = entry_of(self._strategy)(*args, **kwargs)
        return self._replies[size]

    def picks_wanted(self) -> int:
        """The size asked for. A strategy that sets its own may change it, so it is asked."""
        return self.size or len(self.ask(1))

    def any_reply(self) -> Any:
        return self._asked[0] if self._asked else self.reply(1)

    def ask(self, size: int) -> list[int]:
        self._asked.append(reply := self.reply(size))
        return as_indices(split_reply(reply)[0])

    def utility_of(self, index: int) -> Any:
        """The score, or the row of utilities, that the base strategy gave with this pick."""
        for reply in self._asked:
            batch, utilities = split_reply(reply)
            if index in (indices := as_indices(batch)) and utilities is not None:
                return utilities[indices.index(index)] if np.ndim(batch) else utilities
        return np.nan
