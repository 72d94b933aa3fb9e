"""`diagnose`: the questions of section 10 of the practical paper, put to one small table."""
