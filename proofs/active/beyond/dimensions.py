"""The attack on 1-NN is no accident of the line."""

from learnlaws.proofs.active.beyond.attacks import RISKS, Lifted, Passive, risks
from learnlaws.proofs.active.beyond.learners import Neighbours
from learnlaws.proofs.kernel import Claim, MonteCarlo

N = 20

the_attack_works_in_the_plane = Claim(
    "active/dimensions/attack",
    "After 20 queries of the lifted adversary from a pool of 200 points in the unit square, at "
    "η = 0.2 and p_i = 1/i, 1-NN has a mean risk of at least 0.47. Passive sampling gives it 0.32.",
    reading="The lifted adversary takes the point that should win the 1s most area. The damage "
    "falls with the dimension d, as a pool of m points has few that are much closer than m^(−1/d).",
    evidence=[
        MonteCarlo(
            "the risk of 1-NN",
            risks(Neighbours(), Lifted(dimension=2, m=200), N),
            runs=180,
            at_least=0.47,
            values_in=RISKS,
            control=("passive sampling", risks(Neighbours(), Passive(dimension=2), N)),
        )
    ],
)
