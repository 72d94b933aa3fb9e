from fractions import Fraction as F

from learnlaws.spec.practical.cases import Case, Constant
from learnlaws.spec.practical.explanation import Assessment, Explanation
from learnlaws.spec.practical.linear import Linear


def heading(f, total=0):
    return str(Assessment(f, (), (), (), total))


def line(case, counterparts):
    return str(Assessment(Constant(0), (case,), (tuple(counterparts),), (1,), 1)).splitlines()[1]


def test_a_short_fraction_is_exact_and_any_other_has_six_digits():
    for value, text in [
        ("ill", "ill"),
        (1234567, "1234567"),
        (F(1, 999), "1/999"),
        (F(1, 1000), "0.001"),
        (F(-2000, 3001), "-0.666445"),
        (1 / 3, "0.333333"),
        (F(1, 10**7), "1e-07"),
        (F(10**4 + 1, 1000), "10.001"),
        (F(-2, 3 * 10**5000), "-6.66667e-5001"),
        (F(1, 10**400), "1e-400"),
        (F(10**400, 3001), "3.33222e+396"),
    ]:
        assert heading(Constant(value), value) == f"h = {text}: Λ = {text}"


def test_a_hypothesis_is_shown_as_its_formula():
    assert heading(Linear([2, 0.5], 0)) == "f(x) = x·(2, 1/2) + 0: Λ = 0"
    assert heading(Linear([1] * 5, -0.5)) == "f(x) = x·(1, 1, 1, 1, 1) − 1/2: Λ = 0"
    assert heading(Linear(range(6), 3)) == "f(x) = x·(0, 1, 2, 3, 4, …) + 3: Λ = 0"
    assert heading(abs) == "<built-in function abs>: Λ = 0"


def test_a_case_shows_its_row_and_its_feature():
    assert line(Case((1, 2), 3, row=0), [Case((1, 2), 4)]) == (
        "  row 0 ⟨(1, 2), 3⟩ against ⟨(1, 2), 4⟩: μ = 1"
    )
    assert line(Case(("fog",), 0, feature=2), []) == "  ⟨(x[2] = fog), 0⟩ against nothing: μ = 1"


def test_several_observations_are_shown_by_their_rows():
    query, rows = Case((0,), 0), [Case((7,), 8, row=row) for row in range(1000)]
    for counterparts, text in [
        (rows[:1], "row 0 ⟨(7), 8⟩"),
        (rows[:2], "rows 0, 1"),
        (rows[:5], "rows 0, 1, 2, 3, 4"),
        (rows, "rows 0, 1, 2, 3, 4, … (1,000 in all)"),
        ([rows[0], query], "row 0 ⟨(7), 8⟩, ⟨(0), 0⟩"),
    ]:
        assert line(query, counterparts) == f"  ⟨(0), 0⟩ against {text}: μ = 1"


def test_the_five_most_inconsistent_cases_come_first():
    def told(mu):
        cases = tuple(Case((i,), 0) for i in range(len(mu)))
        return str(Assessment(Constant(0), cases, ((),) * len(mu), mu, 0)).splitlines()[1:]

    mu = (3, 9, 1, 4, 8)
    worst = [f"  ⟨({i}), 0⟩ against nothing: μ = {mu[i]}" for i in (1, 4, 3, 0, 2)]
    assert told(mu) == worst
    assert told((*mu, 0, 1)) == [*worst, "  and 2 more baseline cases, with no greater μ"]


def test_an_explanation_opens_with_the_prediction_and_the_chosen_hypothesis():
    chosen, other = (Assessment(Constant(value), (), (), (), 1 - value) for value in (1, 0))
    explanation = Explanation(1, (chosen, other))
    assert explanation.chosen is chosen
    assert str(explanation) == "predicts 1\nh = 1: Λ = 0\nh = 0: Λ = 1"
