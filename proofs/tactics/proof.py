"""The steps of a proof, as an author writes them. Each only combines the kernel's rules."""

import operator
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from inspect import Parameter, Signature
from typing import Any, TypeAlias

import z3

from learnlaws.proofs.kernel.claims import Claim, Unsound
from learnlaws.proofs.kernel.derivation import NotProved, Range, Rules
from learnlaws.proofs.kernel.statements import Instance, Statement, free_variables
from learnlaws.proofs.kernel.symbolic.terms import Term, condition
from learnlaws.proofs.tactics import explaining, reasoning
from learnlaws.proofs.tactics.summing import term_by_term
from learnlaws.spec.arguments import one_of
from learnlaws.spec.logic import Function, Value, all_of, negate

Block: TypeAlias = AbstractContextManager[Any]

_RELATIONS = {
    "==": operator.eq,
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
}


class Proof:
    """The steps that add to the facts so far. Where a fact is wanted, a hypothesis's name will do.

    A step with a block, such as `have_all`, proves its goal when the `with` ends, and then forgets
    the facts inside. With no block it takes no steps inside, or else those of `steps(by, ...)`.
    """

    def __init__(self, rules: Rules) -> None:
        self._kernel = rules
        self._unopened: _Block | None = None

    @property
    def _rules(self) -> Rules:
        if block := self._unopened:  # it was written with no `with`
            with block:
                pass
        return self._kernel

    @property
    def goal(self) -> Value:
        """What the innermost block must show, or else the conclusion."""
        return self._rules.goal

    @property
    def latest(self) -> Value:
        """The fact that the last step added."""
        return Term(self._rules.facts[-1].formula)

    @property
    def variables(self) -> Instance:
        return self._kernel.record.variables

    def fact(self, known: Value, /, *at: Value) -> Value:
        """A hypothesis by its name. Given numbers, what a `for_all` says of them, once derived."""
        if isinstance(known, str):
            record = self._kernel.record
            hypotheses = record.claim.formal(**record.variables).hypotheses
            known = hypotheses[one_of("the hypothesis", known, tuple(hypotheses))]
        for number in at:
            if not z3.is_quantifier(formula := condition(known)):
                raise TypeError(
                    "only a `for_all` with a term in its range can be taken at a number"
                )
            among, body = reasoning.quantifier_of(formula)
            self._take(among, body, number)
            known = self.have(body(number))
        return known

    def use(self, lemma: Claim, /, *values: Any, **named: Any) -> Value:
        """Apply another claim, and return its conclusion, which holds where its hypotheses do.

        A variable that is left out takes the statement's own of that name. A textbook result's
        hypotheses must be proved on the spot.
        """
        return self._use(lemma, values, named, at_once=False)

    def apply(self, lemma: Claim, /, *values: Any, **named: Any) -> Value:
        """`use` a lemma, and prove its hypotheses on the spot, so that its conclusion is a fact."""
        return self.have(self._use(lemma, values, named, at_once=True))

    def _use(self, lemma: Claim, values: Sequence[Any], named: Instance, at_once: bool) -> Value:
        if not isinstance(lemma, Claim):
            raise TypeError("a lemma must be a claim: make one of the statement with `@claim`")
        if lemma.parts:
            raise Unsound(f"{lemma.id} is no premise: use its parts instead")
        rules, free = self._rules, free_variables(lemma.formal)
        ours = {k: v for k, v in rules.record.variables.items() if k in free.parameters}
        instance = ours | free.bind_partial(*values, **named).arguments
        premise, conclusion = rules.use(lemma, instance)
        if at_once or lemma.kind == "textbook":
            try:
                self.have(premise)
            except NotProved:  # show the one hypothesis that fails
                for hypothesis in lemma.formal(**instance).hypotheses.values():
                    self.have(hypothesis)
                self.have(premise)
        return conclusion

    def induction(self, **changed: Any) -> Value:
        """Apply the claim being proved, where the `decreasing` measure is smaller and from 0 up.

        That is the first variable named, unless `Smt` gives one. Its conclusion there is returned.
        """
        if not changed:
            raise TypeError("induction changes a variable, as in `by.induction(n=n - 1)`")

        def first(**variables: Value) -> Value:
            return variables[name]

        name = next(iter(changed))
        first.__signature__ = Signature([Parameter(name, Parameter.KEYWORD_ONLY)])  # type: ignore[attr-defined]
        return self._rules.induction(changed, first)

    def have(
        self, goal: Value, *, since: Sequence[Value] | None = None, opaque: Sequence[Value] = ()
    ) -> Value:
        """Prove `goal` from the facts so far, keep it, and return it.

        With `since`, prove those first, and then the goal from them alone by real arithmetic,
        which treats each `opaque` term as one unknown.
        """
        rules = self._rules
        facts = None if since is None else list(map(self.fact, since))
        with explaining.step(goal, facts):
            if facts is None:
                reasoning.have(rules, goal)
            else:
                reasoning.have_since(rules, goal, facts, opaque)
        return goal

    def conclude(self, *since: Value, opaque: Sequence[Value] = ()) -> None:
        """Prove the present goal from these facts alone, as `have` does with `since`."""
        self.have(self.goal, since=since, opaque=opaque)

    def chain(self, *links: Any, since: Sequence[Value] | None = None) -> Value:
        """Prove each link of `a, "<=", b, "==", c`, and return what they say of the two ends."""
        terms, names = links[::2], [one_of("a relation", r, tuple(_RELATIONS)) for r in links[1::2]]
        if len(terms) != len(names) + 1 or not names:
            raise TypeError("a chain is terms with a relation between each two")
        shown = [
            self.have(_RELATIONS[name](left, right), since=since)
            for left, name, right in zip(terms, names, terms[1:], strict=False)
        ]
        strictest = min(names, key=lambda name: (name == "==", len(name)))
        return self.have(_RELATIONS[strictest](terms[0], terms[-1]), since=shown)

    def have_all(
        self, low: Value, high: Value | None, body: Function, steps: Function | None = None
    ) -> Block:
        """Prove `for_all(low, high, body)`, by the block's steps at an arbitrary integer."""
        return self._block(self._fixing(Range(low, high), body), steps)

    def have_all_reals(self, body: Function, steps: Function | None = None) -> Block:
        """Prove `for_all_reals(body)`, by the block's steps at an arbitrary number."""
        return self._block(self._fixing(Range(), body), steps)

    def have_if(self, case: Value, goal: Value, steps: Function | None = None) -> Block:
        """Prove `implies(case, goal)`, by the block's steps in that case."""
        return self._block(self._supposing(case, goal), steps and (lambda by, _: steps(by)))

    def case(self, case: Value) -> Block:
        """Prove the present goal in one case, by the block's steps."""
        return self.have_if(case, self.goal)

    def have_by_induction(self, low: Value, high: Value, body: Function) -> Block:
        """Prove `body(i)` for low ≤ i ≤ high, where the block may assume `body(i - 1)` if i > low.

        `body(high)` is then known, if low ≤ high.
        """

        @contextmanager
        def block() -> Iterator[Value]:
            with self._fixing(Range(low, high + 1), body, inductive=True) as i:
                yield i
            self._rules.take(Range(low, high + 1), body, high)

        return self._block(block(), None)

    def term_by_term(self, goal: Value) -> Block:
        """Prove a linear relation among sums over one range, by the block's steps at one term.

        Write each coefficient before its sum.
        """

        @contextmanager
        def block() -> Iterator[Value]:
            formula = Term(condition(goal))
            with explaining.step(goal, None), term_by_term(self._kernel, formula, self.have) as i:
                yield i

        return self._block(block(), None)

    def take(self, low: Value, high: Value | None, body: Function, index: Value) -> None:
        """Prove `for_all(low, high, body)`, and keep what it says of one integer."""
        self._take(Range(low, high), body, index)

    def take_real(self, body: Function, number: Value) -> None:
        """Prove `for_all_reals(body)`, and keep what it says of one number."""
        self._take(Range(), body, number)

    def exhibit(self, low: Value, high: Value | None, body: Function, index: Value) -> None:
        """Prove `exists(low, high, body)` by showing that this integer will do."""
        self._exhibit(Range(low, high), body, index)

    def exhibit_real(self, body: Function, number: Value) -> None:
        """Prove `exists_real(body)` by showing that this number will do."""
        self._exhibit(Range(), body, number)

    def obtain(self, low: Value, high: Value | None, body: Function) -> Value:
        """Prove `exists(low, high, body)`, and name such an integer."""
        self.have(Range(low, high).exists(body))
        return self._rules.obtain(Range(low, high), body)

    def obtain_real(self, body: Function) -> Value:
        """Prove `exists_real(body)`, and name such a number."""
        self.have(Range().exists(body))
        return self._rules.obtain(Range(), body)

    def taylor(self, f: Function, a: Value, b: Value, order: int = 1) -> Value:
        """Keep Taylor's formula for f(b) about a, and name the point c of its remainder.

        Order 1 is the mean value theorem. sympy differentiates, once f is shown to be smooth.
        """
        rules = self._rules
        with explaining.step(None, None):
            return rules.taylor(f, a, b, order, lambda side: reasoning.have(rules, side))

    def _take(self, among: Range, body: Function, number: Value) -> None:
        self.have(among.for_all(body))
        self._rules.take(among, body, number)

    def _exhibit(self, among: Range, body: Function, number: Value) -> None:
        def fails(x: Value) -> Value:
            return negate(body(x))

        self.have(all_of(among.has(number), body(number)))
        with self.have_if(among.for_all(fails), False):
            self._take(among, fails, number)
        self.have(among.exists(body))

    @contextmanager
    def _fixing(self, among: Range, body: Function, *, inductive: bool = False) -> Iterator[Value]:
        with self._kernel.fixing(among, body, inductive=inductive) as number:
            yield number
            self.have(self.goal)

    @contextmanager
    def _supposing(self, case: Value, goal: Value) -> Iterator[None]:
        with self._kernel.supposing(case, goal):
            yield
            self.have(self.goal)

    def _block(self, inside: Block, steps: Callable[..., None] | None) -> Block:
        _ = self._rules
        self._unopened = block = _Block(self, inside)
        if steps is not None:
            with block as number:
                steps(self, number)
        return block


Theorem: TypeAlias = Generator[Statement, Proof, None]


class _Block:
    """A block that knows its line, and whether it was ever opened."""

    def __init__(self, by: Proof, inside: Block) -> None:
        self._by, self._inside, self._place = by, inside, explaining.authors_line()

    def __enter__(self) -> Any:
        self._by._unopened = None
        return self._inside.__enter__()

    def __exit__(self, *error: Any) -> None:
        with explaining.located(self._place):
            self._inside.__exit__(*error)
