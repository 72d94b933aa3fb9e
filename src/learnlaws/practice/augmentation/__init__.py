"""Algorithm 1 as a drop-in: a query strategy that now and then picks at random."""
