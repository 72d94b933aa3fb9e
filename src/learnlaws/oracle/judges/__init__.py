"""The few ways of knowing a right answer."""
