name: Nightly watch

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

# Two nights at once would raise the same events.
concurrency:
  group: watch
  cancel-in-progress: false

jobs:
  # This job runs releases that nobody has read, so it holds no secret and may write nothing.
  watch:
    name: Watch, shard ${{ matrix.shard }}
    runs-on: ${{ vars.FIXEDIN_GPU_RUNNER || 'gpu' }}
    timeout-minutes: 300
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2] # 1 to N
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        if: runner.environment == 'github-hosted' # it has no Python for other systems
        with:
          python-version: "3.12"
      - name: Run what is new
        env:
          # Never auto, which would run those releases on the host if the engine were down.
          FIXEDIN_BACKEND: ${{ vars.FIXEDIN_BACKEND || 'docker' }}
        run: >-
          python3 x.py -s watch -- --require-gpu --hold --shard "$SHARD/$SHARDS" --time-budget 4h
          --summary "$GITHUB_STEP_SUMMARY" --junit "$RUNNER_TEMP/out/junit-$SHARD.xml"
      - name: Set the results aside
        if: always()
        run: |
          mkdir -p results "$RUNNER_TEMP/out"
          cp -R results "$RUNNER_TEMP/out/shard-$SHARD"
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/out
          overwrite: true

  publish:
    name: Merge, notify and commit
    needs: watch
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # to commit results/
      issues: write # one for each regression
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.ref }}
          persist-credentials: true # for the push
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
          merge-multiple: true
      - name: Merge the shards
        run: python3 x.py -s fixedin -- merge "$RUNNER_TEMP"/shards/shard-*
      - name: Send the pending events
        if: ${{ !cancelled() }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
          FIXEDIN_WEBHOOK_URL: ${{ secrets.FIXEDIN_WEBHOOK_URL }}
        run: python3 x.py -s watch -- --deliver --github-issues
      - name: Commit the results
        if: ${{ !cancelled() }}
        run: bash .github/scripts/commit-results.sh

  site:
    name: Build the site
    needs: publish
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    outputs:
      # A job that is run again uploads again, and deploy-pages refuses two artifacts of one name.
      artifact: github-pages-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.ref }} # its tip, which holds tonight's commit
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - name: Build the site
        run: python3 x.py -s site
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          name: github-pages-${{ github.run_attempt }}
          path: site

  deploy:
    name: Deploy the site
    needs: site
    if: ${{ !cancelled() && needs.site.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      pages: write # to deploy
      id-token: write # Pages checks where a deployment comes from
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
        with:
          artifact_name: ${{ needs.site.outputs.artifact }}
