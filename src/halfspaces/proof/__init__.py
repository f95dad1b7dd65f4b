"""The language of formulas, and the kernel that checks proofs. docs/proofs.md says what is trusted."""
