"""`fixedin audit`: the known bugs that an environment has and its code can meet, and what to change.

`inputs` turns the command's paths into subjects. `report.audit` then takes each through four steps: the
`environment` that its files stand for, the `findings` there, what is known not to run, and the `changes`.
`code` answers for the project's source along the way. `text`, `as_json` and `sarif` print the result, and
`gate` says what fails a check.
"""
