"""split_between_processes gives a process with no share the last input. Run it with two processes.

repro.py               split one input: both processes get it
repro.py --control     split two
repro.py --workaround  slice by hand
"""

import sys

from accelerate import PartialState

state = PartialState(cpu=True)
assert state.num_processes == 2, state
inputs = ["a", "b"] if "--control" in sys.argv else ["a"]
with state.split_between_processes(inputs) as share:
    if "--workaround" in sys.argv:
        share = inputs[state.process_index :: state.num_processes]
    if state.process_index == 1:
        assert share == inputs[1:], f"the second process got {share} from {inputs}"
print("ok")
