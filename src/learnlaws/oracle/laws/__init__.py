"""The laws of learners. Each declares the cases that it draws, and what it needs of a subject."""
