"""One problem per file, named as learners are. docs/add-a-learner.md lists them."""
