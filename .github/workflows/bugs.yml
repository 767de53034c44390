name: Changed bugs

on:
  pull_request:
    paths: ["repros/**"]

permissions: {}

concurrency:
  group: bugs-${{ github.ref }}
  cancel-in-progress: true

jobs:
  cpu:
    name: On a CPU
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - name: Run the changed bugs
        # Not Docker: its second copy of each torch would not fit the 14 GB that this runner promises.
        run: bash .github/scripts/changed-bugs.sh --backend venv

  gpu:
    name: On a GPU
    # Never a fork's code. A fork can edit this file, so also require approval for its workflow runs.
    if: github.event.pull_request.head.repo.full_name == github.repository && vars.FIXEDIN_GPU_RUNNER != ''
    runs-on: ${{ vars.FIXEDIN_GPU_RUNNER }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        if: runner.environment == 'github-hosted' # it has no Python for other systems
        with:
          python-version: "3.12"
      - name: Run the changed bugs
        env:
          FIXEDIN_BACKEND: ${{ vars.FIXEDIN_BACKEND || 'docker' }}
        run: bash .github/scripts/changed-bugs.sh --require-gpu
