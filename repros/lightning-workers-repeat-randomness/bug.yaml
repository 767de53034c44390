title: With `seed_everything(workers=True)`, data loader workers draw the same random numbers in every epoch
impact: wrong-result
cause: >-
  From 2.4.0, Lightning puts the epoch's seed in the upper half of a worker's 64-bit seed, and mixes it only upwards. torch's CPU
  generator uses the lower half alone. So augmentations repeat in every epoch, and for every seed. pytorch-lightning 2.6.1 hashes
  the seed first.
links:
  - https://github.com/Lightning-AI/pytorch-lightning/pull/20055
  - https://github.com/Lightning-AI/pytorch-lightning/pull/21399
python: "3.11"
reported: {torch: 2.4.1, pytorch-lightning: 2.6.0}
causes: [pytorch-lightning]
cells:
  - {pytorch-lightning: 2.3.3}
  - {pytorch-lightning: 2.4.0}
  - {pytorch-lightning: 2.6.1}
cpu_only: true
triggers:
  - pytorch_lightning.*seed_everything(workers|2!=False)
  - pytorch_lightning.Fabric.seed_everything
  - pytorch_lightning.*pl_worker_init_function
signature:
  exception: AssertionError
  message: the worker drew the same numbers in both epochs
control: [--control]
workaround:
  args: [--control]
  advice: Leave out `workers=True`. torch seeds its workers itself.
