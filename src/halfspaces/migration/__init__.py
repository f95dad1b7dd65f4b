"""Opens the models that older releases saved. Each learner whose fields changed has a `__setstate__` too."""
