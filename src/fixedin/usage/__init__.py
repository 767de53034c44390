"""What a user's project uses of other packages, read from its files. Nothing is imported or run.

`project.scan_project` gives the `uses`. To get them, `sources` parses each file, `mentions` notes the names
that it binds and mentions, under which `guards`, and `linking` follows those through the project's own
`modules`. `settings` reads configuration.

Three questions are asked of the uses: `reach`, whether the code can meet a bug; `needs`, which releases have
the names that it uses; and `imports`, which distributions it imports.
"""
