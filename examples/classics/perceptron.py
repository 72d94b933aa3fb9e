"""Round t has the point x(t, ·) in d dimensions, the label y(t) and the weights w(t, ·)."""

from functools import partial

from learnlaws.proofs.kernel import Grid, Int, Real, Series, Verdict, claim, given
from learnlaws.proofs.lemmas import cauchy_schwarz, inner
from learnlaws.spec.logic import all_of, count, for_all, indicator


def errs(d, x, y, w, t):
    return y(t) * inner(0, d, partial(w, t), partial(x, t)) <= 0


def a_run(T, d, x, y, w, u, R, margin):
    def is_updated(t):
        step = indicator(errs(d, x, y, w, t)) * y(t)
        return for_all(0, d, lambda i: w(t + 1, i) == w(t, i) + step * x(t, i))

    return given(
        sizes=all_of(T >= 0, R >= 0, margin > 0, inner(0, d, u, u) <= 1),
        labels=for_all(0, T, lambda t: abs(y(t)) == 1),
        bounded=for_all(0, T, lambda t: inner(0, d, partial(x, t), partial(x, t)) <= R * R),
        starts_at_zero=for_all(0, d, lambda i: w(0, i) == 0),
        updated=for_all(0, T, is_updated),
        separated=for_all(0, T, lambda t: y(t) * inner(0, d, u, partial(x, t)) >= margin),
    )


@claim("classics/perceptron", "The perceptron makes at most (R/γ)² mistakes.", headline=True)
def mistake_bound(T: Int, d: Int, x: Grid, y: Series, w: Grid, u: Series, R: Real, margin: Real):
    def M(t):
        return count(0, t, partial(errs, d, x, y, w))

    by = yield a_run(T, d, x, y, w, u, R, margin).then(M(T) * margin**2 <= R**2)

    def along(t):
        return inner(0, d, u, partial(w, t))

    def square(f, t):
        return inner(0, d, partial(f, t), partial(f, t))

    def on_course(t):
        return all_of(M(t) >= 0, along(t) >= M(t) * margin, square(w, t) <= M(t) * R * R)

    with by.have_by_induction(0, T, on_course) as t:
        with by.case(t == 0):
            for each in (along(t), square(w, t)):
                with by.term_by_term(each == 0) as i:
                    by.conclude(w(t, i) == 0)
        with by.case(t > 0):
            s, point = t - 1, partial(x, t - 1)
            step, score = indicator(errs(d, x, y, w, s)) * y(s), inner(0, d, partial(w, s), point)
            facts = [on_course(s), M(t) == M(s) + indicator(errs(d, x, y, w, s))]
            for relation in (
                along(t) == along(s) + step * inner(0, d, u, point),
                square(w, t) == square(w, s) + 2 * step * score + step * step * square(x, s),
            ):
                with by.term_by_term(relation) as i:
                    by.fact("updated", s, i)
                    by.conclude(w(t, i) == w(s, i) + step * x(s, i))
                facts.append(relation)
            facts += [by.fact(name, s) for name in ("labels", "bounded", "separated")]
            by.conclude(*facts)
    schwarz = by.apply(cauchy_schwarz, 0, d, u, partial(w, T))
    by.have(square(w, T) >= 0)
    by.conclude(on_course(T), schwarz, square(w, T) >= 0, "sizes")


@claim("classics/perceptron/misprint", "It makes at most R/γ mistakes.", expected=Verdict.REFUTED)
def unsquared(T: Int, d: Int, x: Grid, y: Series, w: Grid, u: Series, R: Real, margin: Real):
    mistakes = count(0, T, partial(errs, d, x, y, w))
    return a_run(T, d, x, y, w, u, R, margin).then(mistakes * margin <= R)
