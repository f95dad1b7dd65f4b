"""Notation, processes, lemmas and samplers that several claims use. No file here is a claim."""
