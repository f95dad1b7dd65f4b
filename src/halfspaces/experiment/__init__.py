"""The one runner under `compare` and the studies: it tunes and runs each `Case`, and summarises the trials."""
