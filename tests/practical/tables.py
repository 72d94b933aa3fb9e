"""Small tables with many ties and repeated rows."""

from hypothesis import strategies as st

halves = st.integers(-4, 4).map(lambda n: n / 2)
bits, signs, classes = st.integers(0, 1), st.sampled_from([-1, 1]), st.integers(0, 2)


@st.composite
def tables(draw, feedback, values=halves, most=10):
    """Features, feedback, weights or None, and queries."""
    size, dimension = draw(st.integers(1, most)), draw(st.integers(1, 3))

    def column(of):
        return st.lists(of, min_size=size, max_size=size)

    def row(of):
        return st.lists(of, min_size=dimension, max_size=dimension)

    X = draw(column(row(values)))
    weights = draw(st.none() | column(st.sampled_from([0, 0.1, 0.5, 1, 2, 3])).filter(any))
    anywhere = st.integers(-9, 9).map(lambda n: n / 4) if values is halves else values
    return X, draw(column(feedback)), weights, X + draw(st.lists(row(anywhere), max_size=5))
