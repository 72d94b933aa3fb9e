"""What any one query of Algorithm 1 around Algorithm 2 is, and does to a state."""

from learnlaws.proofs.kernel import Int, Ints, Reals, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.sums import sum_changes_locally
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.pool import is_state, is_unlabelled, labelling
from learnlaws.spec.active.sampling import may_query
from learnlaws.spec.logic import Value, all_of, between, indicator, length


def is_query(pool: Reals, state: Ints, k: Int, random: Int, rank: Int, answer: Int) -> Value:
    """Whether Algorithm 1 around Algorithm 2 can make this query, and get this answer."""
    bits = all_of(between(0, random, 1), between(0, answer, 1))
    return all_of(k >= 1, bits, may_query(pool, state, random, rank, k))


@claim(
    "active/alg-1/one-label",
    "A step leaves a state with one unlabelled point fewer.",
    evidence=[Smt(without("unlabelled"), unfoldings=0)],
)
def a_query_labels_one_point(state: Ints, rank: Int, answer: Int) -> Theorem:
    after = labelling(state, rank, answer)
    by = yield given(
        a_state=is_state(state),
        unlabelled=is_unlabelled(state, rank),
        a_label=between(0, answer, 1),
    ).then(all_of(is_state(after), unlabelled_count(after) == unlabelled_count(state) - 1))

    was, now = (lambda i, s=each: indicator(is_unlabelled(s, i)) for each in (state, after))
    by.use(sum_changes_locally, 0, length(state), was, now, rank)
