"""Each learner, defined once for both papers and the oracle."""
