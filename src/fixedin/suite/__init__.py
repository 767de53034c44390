"""Run a user's own command, with their project installed, over a grid of releases: `fixedin test`.

`project` copies the folder and builds the wheel, which `bisect` and `blame` use too. `axes` chooses the
releases, and `grid` runs them as the cells of a bug that exists only for this run. `bounds` (pure) finds
what to declare, and `report` writes the outcome for a terminal, JSON, JUnit and GitHub.
"""
