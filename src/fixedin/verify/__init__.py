"""`--verify`: install the solver's answer, run it in the sandbox, and repair it until it runs.

`loop.verify` leads. `trials` installs and runs one set, and `repairs` says what to ask the solver next.
"""
