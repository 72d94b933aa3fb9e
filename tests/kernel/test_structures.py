"""The sorts of named tuples and of expectations admit nothing but their members."""

from typing import Annotated, Any, NamedTuple

import pytest

from learnlaws.proofs.kernel import Real, Smt, Verdict, claim, given, judge, without
from learnlaws.proofs.kernel.expectations import EXPECTATION, Uniform
from learnlaws.proofs.kernel.sorts import REAL
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.kernel.symbolic.terms import expression


class Span(NamedTuple):
    low: Any
    high: Any

    def is_ordered(self):
        return self.low < self.high


class Careless(Span):
    def is_ordered(self):
        return True


AnySpan = Annotated[Any, Structure(Span, (REAL, REAL))]


@claim("test/span", "An ordered span has a width.", evidence=[Smt(without("ordered"))])
def spans_have_width(span: AnySpan):
    return given(ordered=span.is_ordered()).then(span.high - span.low > 0)


def test_a_structure_is_one_variable():
    assert judge(spans_have_width).verdict is Verdict.PROVED


def test_a_subclass_cannot_change_what_a_lemma_assumes():
    @claim("test/false", "Every positive number exceeds 1.")
    def exceeds_one(x: Real):
        return given(positive=x > 0).then(x > 1)

    @Smt(without("positive"), example={"x": 2}).proves(exceeds_one)
    def _(by, x):
        by.use(spans_have_width, Careless(1, x))

    judgement = judge(exceeds_one)
    assert judgement.verdict is Verdict.OPEN
    assert "expected a Span, not a Careless" in judgement.errors[0]


def test_only_a_mean_is_an_expectation():
    class Doubled(Uniform):
        def __call__(self, f):
            return 2 * super().__call__(f)

    assert EXPECTATION.admits(Uniform((0,))) is True
    assert EXPECTATION.admits(Uniform(())) is False
    for impostor in (Doubled((0,)), lambda f: f(0)):
        with pytest.raises(TypeError, match="expected an expectation"):
            EXPECTATION.admits(impostor)


def test_means_that_may_differ_have_different_names():
    E, P = EXPECTATION.variable("E"), EXPECTATION.variable("P")
    means = [
        E(lambda a: E(lambda b: a * b)),
        E(lambda a: E(lambda b: b * b)),
        E(lambda a: E(lambda b: a * a)),
        E(lambda a: P(lambda b: a * b)),
        P(lambda a: E(lambda b: a * b)),
    ]
    assert len({expression(mean).sexpr() for mean in means}) == len(means)
