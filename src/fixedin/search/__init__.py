"""Search algorithms. They are pure: each takes a function that probes, and knows nothing of environments.

`bisection` searches a line of releases or commits, `ddmin` finds the fewest changes that cause a failure,
and `companions` the nearest versions of other packages that a release works with.
"""
