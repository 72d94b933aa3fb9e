"""From specs to formulas, and from formulas to the solvers."""
