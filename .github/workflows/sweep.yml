# Sweeps the town with random players, in shards. Each run takes seeds that no earlier one has had.
name: Sweep

on:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * 1"

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build once, for every shard
        run: |
          git config --global --add safe.directory '*'
          tools/build lockstep
      - uses: actions/upload-artifact@v7
        with:
          name: program
          path: build/lockstep

  shard:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: program
      - name: Install its libraries
        run: source tools/dev/packages.sh && install_packages "${build_packages[@]}" && chmod +x lockstep
      - name: Sweep; failures are for the merge to report
        env:
          INDEX: ${{ matrix.shard }}
          COUNT: ${{ strategy.job-total }}
        run: >-
          ./lockstep sweep scenarios/alife/town-fight.toml --random --invariants-only --seconds 300
          --seeds 100 --first-seed "$((GITHUB_RUN_NUMBER * 100))"
          --shard "$INDEX/$COUNT" --json > "shard-$INDEX.json" || test $? = 1
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shard-*.json
            failures/

  merge:
    needs: [build, shard]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Install the program's libraries
        run: source tools/dev/packages.sh && install_packages "${build_packages[@]}" && chmod +x lockstep
      - name: Merge; a missing shard fails it
        run: ./lockstep merge shard-*.json
