"""DKM as a Markov chain in the angle, the band and the streak: its exact law, and proofs of its cost.

docs/theorems.md states the results. Proofs trust `interval`, `boxes`, `verifier` and `integrals` alone.
"""
