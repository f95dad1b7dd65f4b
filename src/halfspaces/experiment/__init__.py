"""The one runner under `compare` and the studies: it tunes, runs and summarises each `Case`."""
