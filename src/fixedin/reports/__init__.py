"""What people read of the ledger: the Markdown pages in results/, the static site, and terminal tables.

`overview.Overview` is the one view model. It reads every claim from the status function, and `markdown/` and
`site/` only lay it out, with the fixed words of `wording`. Pages depend on the workspace, its records and
shipped data alone, so `report --check` gives the same answer offline and on any machine.

Others may use `tables` (`write_tables`, `outdated_tables`), `site.build.build_site`, and what `show` prints:
`terminal`, `bug_view` and `range_keys`.
"""
