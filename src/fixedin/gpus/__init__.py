"""Which GPUs there are, and which torch build runs on which."""
