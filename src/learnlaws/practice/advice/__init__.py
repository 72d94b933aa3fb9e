"""What the active-learning paper promises for a set-up, in the limit and within a budget."""
