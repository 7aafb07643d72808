# Runs the suite every night, carries the store from one run to the next, and publishes the site.
# Copy it to .github/workflows/. Set TWINRUN below. It expects web sides, or phones that this runner can reach.
name: twinrun

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

# One run at a time, so that each adds to the store that the last one saved.
concurrency: twinrun

permissions:
  contents: write # to push gh-pages
  pages: write # to ask for a Pages build

env:
  TWINRUN: https://github.com/OWNER/twinrun # the repository's address; end it with @COMMIT to stay on one version

jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - run: pipx install "git+$TWINRUN"

      # No key ever matches exactly, so this restores the newest store.
      - uses: actions/cache/restore@v5
        with:
          path: saved/twinrun.db
          key: twinrun-store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: twinrun-store-
      - run: if [ -f saved/twinrun.db ]; then mv saved/twinrun.db twinrun.db; fi

      - name: Run the cases
        run: twinrun run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}

      # Findings fail the step above. What follows happens all the same.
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

      - name: Publish the site
        if: ${{ !cancelled() && steps.pack.outcome == 'success' }}
        # A push made with the workflow's own token may not start a Pages build, so one is asked for.
        run: |
          twinrun publish
          gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds"
        env:
          GH_TOKEN: ${{ github.token }}
          # So that publish can search the site for them.
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}
