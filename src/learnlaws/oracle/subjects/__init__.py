"""The kinds of learner that can be checked: objects, functions and programs."""
