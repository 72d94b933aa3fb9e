"""Sees whether a query strategy gets stuck: alone, augmented, and beside random sampling."""

from learnlaws.practice.stressing.experiment import stress as stress
