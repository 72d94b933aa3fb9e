from hypothesis import strategies as st


def _extended(parts):
    shapes = ["({}+{})", "({}*{})", "({}/{})", "min({},{})", "max({},{})", "sqrt({})", "({})^-1",
              "({})^2", "log(2+{})", "ceil({})", "(1+floor({}))"]  # fmt: skip
    return st.builds(str.format, st.sampled_from(shapes), parts, parts)


formulas = st.recursive(
    st.sampled_from(["i", "i", "(1/i)", "2", "0.3", "(i+3)"]), _extended, max_leaves=6
).filter(lambda text: len(text) < 150)
"""Formulas that are finite and above 0 at every step."""
