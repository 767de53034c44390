"""`export`: constraints that keep an installer off the affected releases."""
