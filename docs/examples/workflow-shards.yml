# Splits the suite over three machines, and merges the shards into one run with one report.
# Copy it to .github/workflows/. Set TWINRUN below. It expects web sides, or phones that each runner can reach.
# It also needs carry-store.sh in .github/, and the repository secret TWINRUN_STORE_KEY.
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
      - name: Restore the store
        run: bash .github/carry-store.sh restore
        env:
          TWINRUN_STORE_KEY: ${{ secrets.TWINRUN_STORE_KEY }}

      # Exit 1 means findings, which the merge job reports. Anything else is a fault of this job.
      - name: Run this shard
        run: twinrun run --shard ${{ matrix.shard }}/${{ strategy.job-total }} || [ $? -eq 1 ]
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}

      # Whoever can read the repository can download an artifact.
      - run: twinrun store export shard.db && bash .github/carry-store.sh seal < shard.db > shard.gpg
        if: ${{ !cancelled() }}
        env:
          TWINRUN_STORE_KEY: ${{ secrets.TWINRUN_STORE_KEY }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard.gpg
          overwrite: true # when a failed job is run again
          retention-days: 3

  merge:
    needs: shard
    if: ${{ !cancelled() }} # a shard that died shows as blocked cases
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write # to push the store
    steps:
      - uses: actions/checkout@v7
      - run: pipx install "git+$TWINRUN"

      - name: Restore the store
        run: bash .github/carry-store.sh restore
        env:
          TWINRUN_STORE_KEY: ${{ secrets.TWINRUN_STORE_KEY }}
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Open the shards
        run: |
          find shards -name '*.gpg' | while read -r sealed; do
            bash .github/carry-store.sh open < "$sealed" > "${sealed%.gpg}.db"
          done
        env:
          TWINRUN_STORE_KEY: ${{ secrets.TWINRUN_STORE_KEY }}

      - name: Merge and report
        run: twinrun store merge shards

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: twinrun-report
          overwrite: true
      - name: Save the store
        if: ${{ !cancelled() }}
        run: bash .github/carry-store.sh save
        env:
          TWINRUN_STORE_KEY: ${{ secrets.TWINRUN_STORE_KEY }}
