"""General lemmas that mention neither paper. Each is proved, not trusted."""
