"""One file a family: its domain, its symmetries, its judge and how its parameters are read."""
