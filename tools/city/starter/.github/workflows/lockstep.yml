# Gates main and each pull request on the scenarios of this folder.
name: Lockstep

env:
  # Set this to the .deb that you made with `cpack`: a URL that needs no login, or a path in this
  # repository. It is written here because pull requests from forks get no variables or secrets.
  LOCKSTEP_DEB: ""

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    steps:
      - run: apt-get update -qq && apt-get install -y -qq ca-certificates curl git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install Lockstep
        run: |
          fail() {
            echo "::error::$1. Set it in .github/workflows/lockstep.yml to the URL or path of Lockstep's .deb."
            exit 1
          }
          case $LOCKSTEP_DEB in
            "") fail "LOCKSTEP_DEB is empty" ;;
            *://*) curl --fail --location --silent --show-error --output /tmp/lockstep.deb "$LOCKSTEP_DEB" ;;
            *) cp -- "$LOCKSTEP_DEB" /tmp/lockstep.deb ;;
          esac || fail "LOCKSTEP_DEB is $LOCKSTEP_DEB, which cannot be read"
          apt-get install -y -qq /tmp/lockstep.deb
      - name: Is it the same as the goldens, and right?
        id: gate
        run: |
          mkdir report
          lockstep gate --junit report/gate.xml --markdown report/gate.md --html report/gate.html
      - name: Write the job's summary
        if: ${{ !cancelled() && hashFiles('report/gate.md') != '' }}
        run: cat report/gate.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.gate.outcome != 'skipped' }}
        with:
          name: lockstep-report
          path: report
