# Runs the suite every night, carries the store from one run to the next, and publishes the site.
# Copy it to .github/workflows/. Set TWINRUN below. It expects web sides, or phones that this runner can reach.
# It also needs carry-store.sh in .github/, and the repository secret TWINRUN_STORE_KEY.
name: twinrun

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

# One run at a time, so that each adds to the store that the last one saved.
concurrency: twinrun

permissions:
  contents: write # to push gh-pages and the store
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

      - name: Restore the store
        run: bash .github/carry-store.sh restore
        env:
          TWINRUN_STORE_KEY: ${{ secrets.TWINRUN_STORE_KEY }}

      - name: Run the cases
        run: twinrun run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}

      # Findings fail the step above. What follows happens all the same.
      - name: Save the store
        id: save
        if: ${{ !cancelled() }}
        run: bash .github/carry-store.sh save
        env:
          TWINRUN_STORE_KEY: ${{ secrets.TWINRUN_STORE_KEY }}

      - name: Publish the site
        if: ${{ !cancelled() && steps.save.outcome == 'success' }}
        # A push made with the workflow's own token may not start a Pages build, so one is asked for.
        run: |
          twinrun publish
          gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds"
        env:
          GH_TOKEN: ${{ github.token }}
          # So that publish can search the site for them.
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}
