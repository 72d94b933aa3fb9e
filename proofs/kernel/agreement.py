"""A statement must mean the same on terms as on numbers.

Plain Python can tell them apart: by `isinstance`, by state, or by a closure that is read late. So
the formulas that the solver saw are evaluated at instances of the statement's own sorts, beside
the statement itself. An endless range is cut to the same few points on both sides.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from inspect import unwrap
from itertools import islice
from random import Random
from types import CodeType

from learnlaws.proofs.kernel import paths
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.instances import described
from learnlaws.proofs.kernel.sorts import Number
from learnlaws.proofs.kernel.statements import Instance, Proposition, declared_sorts, on_terms
from learnlaws.proofs.kernel.symbolic.evaluation import Evaluation, Sample, TooLong
from learnlaws.proofs.kernel.symbolic.symbols import numerals
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, condition
from learnlaws.spec.arguments import InputError
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import Value, all_of
from learnlaws.spec.undefined import Undefined

MOST_INSTANCES = 60
FEWEST_INSTANCES = 4
STEPS = 25_000
"""Of evaluation, for one instance. After three times as many in all, the fewest will do."""

AT_A_GLANCE = ContextVar("at_a_glance", default=False)
"""Whether the guards against slips are brief, for a claim that meets them in full elsewhere."""

SIZES = (1, 2, 3, 0, 2, 4, 1, 3, 2, 6, 3, 9)
_SHARES = [Fraction(1, 2), Fraction(1, 3), Fraction(3, 4), Fraction(1, 8), Fraction(0), Fraction(1)]
_POSITIVE = [*_SHARES[:3], *map(Fraction, (1, 2, 3, 7)), Fraction(5, 2)]
_SIGNED = [*_POSITIVE, *(-x for x in _POSITIVE), Fraction(0), Fraction(100)]
_PALETTES = (
    ([0, 1], _SHARES),
    ([1, 2, 3], _POSITIVE),
    ([-1, 0, 1, 2], _SHARES),
    (list(range(-3, 7)), _SIGNED),
    ([1, 2, 5, 12], [Fraction(n, 100) for n in (1, 5, 10, 30, 60, 90, 99, 150, 1000)]),
)


@dataclass(frozen=True)
class Formulas:
    """A statement as the solver saw it, where `variables` are terms or numbers."""

    said: Proposition
    variables: Instance
    hypotheses: dict[str, Expression]
    conclusion: Expression

    @classmethod
    def of(cls, said: Proposition, variables: Instance) -> "Formulas":
        statement = said(**variables)
        hypotheses = {name: condition(value) for name, value in statement.hypotheses.items()}
        return cls(said, variables, hypotheses, condition(statement.conclusion))

    @property
    def premise(self) -> Expression:
        return condition(all_of(*map(Term, self.hypotheses.values())))


def drawn(
    said: Proposition, near: Sequence[Instance] = (), mentioned: Collection[Fraction] = ()
) -> Iterator[Instance]:
    """Endless instances of a statement's sorts, the same on every run. Some are the `near` ones
    with a variable changed, which are likelier to meet the hypotheses.
    `near` may grow meanwhile."""
    random, sorts = Random(0), declared_sorts(said)
    # The statement may act otherwise at or past a number that it mentions.
    written = sorted({n + step for n in _integers_in(said) for step in (-1, 0, 1)})
    palettes = [*_PALETTES, *([([1, *written], list(map(Fraction, written)))] if written else [])]
    small = sorted({1, *(int(n) for n in mentioned if abs(n) <= 12)})
    yield from list(near)
    while True:
        for size in SIZES:
            is_near = near and sorts and random.random() < 1 / 2
            is_own = mentioned and random.random() < (2 / 3 if is_near else 1 / 5)
            integers, reals = (small, sorted(mentioned)) if is_own else random.choice(palettes)

            def supply(sort: Number, among: Value = (reals, integers)) -> Value:
                return random.choice(among[sort.integer])

            sizes = random.choice([[size], [size], [size], range(size + 1)])
            fresh = {name: sort.small(supply, random.choice(sizes)) for name, sort in sorts.items()}
            if is_near:
                name = random.choice(list(fresh))
                fresh = {**random.choice(near), name: fresh[name]}
            yield fresh


def _integers_in(said: Proposition) -> Iterator[int]:
    pending = [getattr(unwrap(said), "__code__", None)]
    while pending:
        if isinstance(constant := pending.pop(), CodeType):
            pending += constant.co_consts
        elif type(constant) is int and abs(constant) > 3:
            yield constant


def require_agreement(
    formulas: Formulas, near: Sequence[Instance] = (), fixed: Instance | None = None
) -> Instance | None:
    """Raise unless the statement runs on numbers, and agrees. Return where it is false, if seen."""
    random, compared, spent, false_at = Random(0), 0, 0, None
    near, mentioned = list(near), numerals(formulas.premise) | numerals(formulas.conclusion)
    steps = STEPS // 10 if (is_glance := AT_A_GLANCE.get()) else STEPS
    for instance in islice(drawn(formulas.said, near, mentioned), MOST_INSTANCES):
        enough = compared >= FEWEST_INSTANCES, spent > 3 * steps
        if any(enough) if is_glance else all(enough):
            break
        instance = {**instance, **(fixed or {})}
        meanings = {
            symbol: meaning
            for name, sort in declared_sorts(formulas.said).items()
            for symbol, meaning in sort.meanings(f"{name}_", instance[name]).items()
        }
        reals = random.choice(_SHARES), random.choice(_SIGNED)
        sample = Sample(random.choice((2, 3)), reals, steps)
        try:
            with sample.in_use():
                truth = _compare(formulas, instance, evaluate := Evaluation(meanings, sample))
                if evaluate(formulas.premise) is True:
                    near.append(instance)
        except (TooLong, Undecided, InputError):  # an example's function need not be total
            continue
        finally:
            spent += steps - max(sample.steps, 0)
        compared += 1
        if not sample.is_approximate:
            if isinstance(truth, Undefined):
                raise Unsound(f"the statement is undefined at {described(instance)}: {truth.cause}")
            false_at = instance if false_at is None and not truth else false_at
    if not is_glance:
        if not compared:
            raise Unsound("the statement takes too long to run, even on small numbers")
        _require_one_path(formulas, near, fixed or {})
    return false_at


def _require_one_path(formulas: Formulas, near: Sequence[Instance], fixed: Instance) -> None:
    said, of_terms = formulas.said, paths.Path()
    with on_terms(), paths.followed(said, of_terms):
        said(**formulas.variables)
    for instance in islice(drawn(said, near[:2]), 3 * FEWEST_INSTANCES):
        sample = Sample(2, _SHARES[:2], STEPS // 10)
        with suppress(Exception), sample.in_use(), paths.followed(said, path := paths.Path()):
            said(**{**instance, **fixed})
            if place := paths.parting(of_terms, path):
                break
    else:
        return
    raise Unsound(f"{place}: terms and numbers disagree, since only numbers take this branch")


def _compare(formulas: Formulas, instance: Instance, evaluate: Evaluation) -> Value:
    """The statement's truth at the instance, once both sides agree on each part of it."""
    on_terms = {name: evaluate(formula) for name, formula in formulas.hypotheses.items()}
    premise, conclusion = all_of(*on_terms.values()), evaluate(formulas.conclusion)
    try:
        statement = formulas.said(**instance)
        on_numbers = {**statement.hypotheses}
        on_numbers["the conclusion"] = statement.conclusion
        on_numbers = {
            name: evaluate(value.expression) if isinstance(value, Term) else value
            for name, value in on_numbers.items()
        }
    except (TooLong, Undecided):
        raise
    except Exception as error:
        if premise is False:  # a spec may refuse what the hypotheses rule out
            return True
        cause = f"{type(error).__name__}: {error}"
        raise Unsound(f"the statement fails to run at {described(instance)}: {cause}") from error
    on_terms["the conclusion"] = conclusion
    for name in on_terms | on_numbers:
        as_term, as_number = (_word(side.get(name, "missing")) for side in (on_terms, on_numbers))
        # Where the hypotheses fail, it does not matter which side has a value.
        if as_term != as_number and (
            premise is not False or "undefined" not in as_number + as_term
        ):
            raise Unsound(
                f"terms and numbers disagree at {described(instance)}: {name} is {as_term} for "
                f"the solver, and {as_number} in Python"
            )
    return premise if isinstance(premise, Undefined) else not premise or conclusion


def _word(truth: Value) -> str:
    return "undefined" if isinstance(truth, Undefined) else str(truth).lower()
