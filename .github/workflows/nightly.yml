# Runs the slow checks of tools/dev/nightly, one job for each part.
name: Nightly

on:
  workflow_dispatch:
  schedule:
    - cron: "41 2 * * *"

permissions:
  contents: read

jobs:
  nightly:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        part: [soaks, traffic, ai, tuning, coverage, faults, desyncs, package, matrix, engines,
               windows, sanitizers, threads, fuzz]
    defaults:
      run:
        shell: bash
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Run one part
        env:
          PART: ${{ matrix.part }}
        run: |
          git config --global --add safe.directory '*'
          tools/dev/nightly "$PART"
