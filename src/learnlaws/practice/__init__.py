"""The active-learning paper put to use: augment, stress and advise."""
