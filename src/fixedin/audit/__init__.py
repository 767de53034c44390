"""`audit`: which known bugs an environment has, and what to change."""
