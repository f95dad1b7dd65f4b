"""Replays the proofs in Coq."""
