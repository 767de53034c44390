"""What a process's output and ending say: its failure, whether that is the bug, and the verdict. Pure.

Others may use `verdict` (judge an attempt), `machine` (faults of the machine), `signatures` (match, describe
and learn them), `tracebacks` (read failures from any text, as `parser.Printed`), `excerpts` (shorten a log),
`script_shape` (what a script's source shows), `name_errors` (errors that say a name is missing),
`lines.plain` and `patterns.HEADER`. The rest is internal.
"""
