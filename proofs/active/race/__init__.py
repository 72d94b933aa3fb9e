"""The race between random steps and 1s: Propositions 5.6 and 8.3, and Corollaries 5.7 and 8.4.

All is derived from the spec's one-step recursion, for runs of any length. Section 5 is length 1.
"""
