"""The claims of both papers, each beside its evidence."""
