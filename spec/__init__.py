"""What each definition means: exact, literal, and allowed to be slow."""
