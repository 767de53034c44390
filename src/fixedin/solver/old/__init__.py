"""The solver that audit still uses."""
