title: "`RichProgressBar` fails with rich 14.1: pop from empty list"
impact: crash
cause: >-
  The progress bar clears the console's live display before it starts its own. rich 14.1.0 keeps a stack of displays, and
  clearing pops it, even when it is empty. pytorch-lightning 2.5.3 looks first.
links:
  - https://github.com/Lightning-AI/pytorch-lightning/pull/21016
python: "3.11"
reported: {torch: 2.4.1, pytorch-lightning: 2.5.2, rich: 14.1.0}
causes: [pytorch-lightning, rich]
cells:
  - {pytorch-lightning: 2.0.0}
  - {pytorch-lightning: 2.5.3}
  - {rich: 14.0.0}
cpu_only: true
triggers: [pytorch_lightning.RichProgressBar]
signature:
  exception: IndexError
  message: pop from empty list
  frames: ["callbacks/progress/rich_progress.py:_init_progress", "rich/console.py:clear_live"]
control: [--control]
workaround:
  args: [--control]
  advice: Use `TQDMProgressBar`, or pin `rich<14.1`.
