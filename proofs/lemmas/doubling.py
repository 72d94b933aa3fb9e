"""Powers of 2 outgrow their exponents."""

from learnlaws.proofs.kernel import Int, Proof, Smt, Statement, changing, claim, given, without
from learnlaws.proofs.lemmas.bounds import powers_of_two_grow
from learnlaws.spec.logic import all_of, power


@claim("lemmas/powers-of-two-multiply", "b more doublings multiply a power of 2 by at least b + 1.")
def doublings_multiply(a: Int, b: Int) -> Statement:
    return given(counts=all_of(a >= 0, b >= 0)).then(power(2, a + b) >= (b + 1) * power(2, a))


@Smt(without("counts").at(a=-1, b=1), example={"a": 0, "b": 0}, decreasing=lambda b: b).proves(
    doublings_multiply
)
def _(by: Proof, a: Int, b: Int) -> None:
    by.use(powers_of_two_grow, a, a + b - 1)
    by.induction(b=b - 1)


@claim("lemmas/powers-beat-cubes", "(2j + 5)³ is at most 200·2ʲ.")
def powers_beat_cubes(j: Int, *, times: int = 200) -> Statement:
    side = 2 * j + 5
    return given(a_count=j >= 0).then(side * side * side <= times * power(2, j))


@Smt(changing(times=180).at(j=2), example={"j": 0}, decreasing=lambda j: j, unfoldings=3).proves(
    powers_beat_cubes
)
def _(by: Proof, j: Int) -> None:
    by.induction(j=j - 1)
    before, goal = (powers_beat_cubes.formal(at).conclusion for at in (j - 1, j))
    doubles = power(2, j) == 2 * power(2, j - 1)
    by.have_if(j >= 3, goal, lambda by: by.have(goal, since=[before, doubles, j >= 3]))
