"""The smallest contract there can be: the subject doubles numbers."""

from dataclasses import dataclass

from learnlaws.oracle.engine.law import Contract, Inapplicable, Law, Undecidable, Violation


@dataclass(frozen=True, repr=False)
class Doubles(Contract):
    main: str = "doubles"

    def laws(self, subject):
        def doubles(n):
            if subject(n) != 2 * n:
                raise Violation("not doubled", observed=str(subject(n)), allowed=str(2 * n))

        def undecided(n):
            raise Undecidable("too hard")

        def inapplicable(n):
            raise Inapplicable("not for this subject")

        def law(name, check, low=0, **more):
            return Law(
                id=name,
                statement="Twice the number.",
                cases=lambda: lambda dice: low + dice.below(1000),
                simpler=lambda n: {low, (low + n) // 2, max(n - 1, low)} - {n},
                check=check,
                snippet=lambda n, _: f"assert subject({n}) == {2 * n}",
                main=name == self.main,
                count=20,
                **more,
            )

        return [
            law("doubles", doubles),
            law("huge", doubles, low=2**60 + 1, extreme=True),
            law("hard", undecided),
            law("other", inapplicable),
        ]


def exact(n):
    return n + n


def in_floats(n):
    return int(2.0 * n)


def capped(n):
    return min(2 * n, 20)
