"""`guarantee`: the labels that are proved to suffice, for whatever a user asks."""
