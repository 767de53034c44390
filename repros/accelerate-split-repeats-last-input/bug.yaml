title: With fewer inputs than processes, `split_between_processes` hands out the last one again
impact: wrong-result
cause: >-
  A process whose share would begin past the end gets the last input, even without `apply_padding`. So that input is counted
  more than once in what is gathered. accelerate 1.14.0 gives such a process nothing.
links:
  - https://github.com/huggingface/accelerate/pull/4052
python: "3.11"
reported: {torch: 2.4.1, accelerate: 1.13.0}
causes: [accelerate]
cells:
  - {accelerate: 0.31.0}
  - {accelerate: 1.14.0}
cpu_only: true
launcher: torchrun
processes: 2
triggers:
  - accelerate.{Accelerator,PartialState,AcceleratorState}.split_between_processes
signature:
  exception: AssertionError
  message: "the second process got \\['a'\\] from \\['a'\\]"
control: [--control]
workaround:
  args: [--workaround]
  advice: >-
    Slice the inputs yourself, as `inputs[state.process_index::state.num_processes]`.
