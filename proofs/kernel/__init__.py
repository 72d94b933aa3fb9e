"""Claims, kinds of evidence and computed verdicts."""
