"""API histories: which releases of a package have a module, name or parameter, read from their files.

To write one, `archives` fetches a release's files, `outlines` reduces each file to `steps`, `linking` joins
those into the release's `facts`, and `building` stores what changed in a `history`, with its `name_list`.

Others use `library` to open the histories, `lookup` and `changes` to ask about a name, `predictions` for
what one package needs of another, and `building` to extend a history.
"""
