"""API histories: which releases of a package have a name or write a message, and what each needs of others.

To write one, `archives` fetches a release's files, `outlines` reduces each file to `steps`, `linking` joins
those into the release's `facts`, and `building` stores what changed in a `history_file`.

Others open the histories with `library`. They ask about a name with `lookup` and `changes`, about a pasted
error with `messages`, and about a set of releases with `predictions`.
"""
