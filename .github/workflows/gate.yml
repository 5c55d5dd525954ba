# Gates a pull request. It needs no secrets, so it also runs on those from forks.
name: Gate

on: pull_request

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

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
      - name: Install git, so that the checkout has its history
        run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Build
        id: build
        run: |
          git config --global --add safe.directory '*'
          tools/build lockstep
          mkdir report
      - name: Is it the same as the goldens, and right?
        run: >-
          build/lockstep gate
          --junit report/gate.xml --markdown report/gate.md --html report/gate.html
      - name: Is it worse than the base branch?
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: >-
          tools/diff-against "$BASE" scenarios/traffic/junction-16.toml scenarios/traffic/valley.toml
          --markdown report/diff.md --html report/diff.html
      - name: Write the job's summary
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: find report -name '*.md' | sort -r | xargs -r cat >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: lockstep-report
          path: report
