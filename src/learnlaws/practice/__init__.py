"""The active-learning paper put to use: augment, stress and advise."""

# 1/i meets the theorems too, but makes only six random picks in 200 steps.
DEFAULT_RATE = "1/sqrt(i)"
