# Gates main and each pull request. It needs no secrets or variables, which forks do not get.
name: Gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    env:
      CCACHE_DIR: /tmp/ccache
    defaults:
      run:
        shell: bash
    steps:
      # A cache is found only with the compressor that saved it, so zstd must not arrive in between.
      - name: Install git for the checkout, and zstd for the cache
        run: apt-get update -qq && apt-get install -y -qq git ca-certificates zstd
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # the merge commit and its parents
          persist-credentials: false
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Build
        id: build
        run: |
          git config --global --add safe.directory '*'
          tools/build lockstep
          ccache --evict-older-than 1d
          mkdir report
      # Every pull request can read what main saves, but no other can read what one of them saves.
      - uses: actions/cache/save@v6
        if: ${{ github.event_name == 'push' && steps.cache.outputs.cache-hit != 'true' }}
        with:
          path: /tmp/ccache
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Is it the same as the goldens, and right?
        run: >-
          build/lockstep gate
          --junit report/gate.xml --markdown report/gate.md --html report/gate.html
      # HEAD merges the pull request into HEAD^1. The event's base.sha can be older than that, and
      # would blame the pull request for what the base branch has gained since.
      - name: Is it worse than the base branch?
        if: ${{ !cancelled() && steps.build.outcome == 'success' && github.event_name == 'pull_request' }}
        run: tools/diff-against HEAD^1 --markdown report/diff.md --html report/diff.html
      - name: Write the job's summary
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: find report -name '*.md' | sort -r | xargs -r cat >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: lockstep-report
          path: report
