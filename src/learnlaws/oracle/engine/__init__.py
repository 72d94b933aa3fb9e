"""Runs laws and records what happened. It knows nothing of any kind of subject or case."""
