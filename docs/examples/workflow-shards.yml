# Splits the suite over three machines, and merges the shards into one run with one report.
# Copy it to .github/workflows/. Set TWINRUN below. It expects web sides, or phones that each runner can reach.
name: twinrun in shards

on:
  push:
    branches: [main]
  workflow_dispatch:

# One run at a time, so that each adds to the store that the last one saved.
concurrency: twinrun

permissions:
  contents: read

env:
  TWINRUN: https://github.com/OWNER/twinrun # the repository's address; end it with @COMMIT to stay on one version

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v7
      - run: pipx install "git+$TWINRUN"

      # Each shard starts from the last store, for its truths and remembered actions.
      - uses: actions/cache/restore@v5
        with:
          path: saved/twinrun.db
          key: twinrun-store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: twinrun-store-
      - run: if [ -f saved/twinrun.db ]; then mv saved/twinrun.db twinrun.db; fi

      # Exit 1 means findings, which the merge job reports. Anything else is a fault of this job.
      - name: Run this shard
        run: twinrun run --shard ${{ matrix.shard }}/${{ strategy.job-total }} || [ $? -eq 1 ]
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}

      - run: twinrun store export shard.db
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard.db
          overwrite: true # when a failed job is run again
          retention-days: 3

  merge:
    needs: shard
    if: ${{ !cancelled() }} # a shard that died shows as blocked cases
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: pipx install "git+$TWINRUN"

      - uses: actions/cache/restore@v5
        with:
          path: saved/twinrun.db
          key: twinrun-store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: twinrun-store-
      - run: if [ -f saved/twinrun.db ]; then mv saved/twinrun.db twinrun.db; fi
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards

      - name: Merge and report
        run: twinrun store merge shards

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: twinrun-report
          overwrite: true
      - name: Pack the store
        id: pack
        if: ${{ !cancelled() }}
        run: |
          twinrun store prune
          twinrun store check
          twinrun store export saved/twinrun.db
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && steps.pack.outcome == 'success' }}
        with:
          path: saved/twinrun.db
          key: twinrun-store-${{ github.run_id }}-${{ github.run_attempt }}
