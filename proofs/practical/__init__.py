"""The claims of Sapir, arXiv 2501.01836."""
