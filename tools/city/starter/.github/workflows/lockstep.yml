# Gates each pull request on the scenarios of this folder.
# Set the repository variable LOCKSTEP_DEB to the URL of the .deb that you made with `cpack`.
name: Lockstep

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    steps:
      - name: Install Lockstep
        env:
          LOCKSTEP_DEB: ${{ vars.LOCKSTEP_DEB }}
        run: |
          : "${LOCKSTEP_DEB:?set this repository variable to the URL of the Lockstep .deb}"
          apt-get update -qq
          apt-get install -y -qq ca-certificates curl git
          curl --fail --location --silent --show-error --output /tmp/lockstep.deb "$LOCKSTEP_DEB"
          apt-get install -y -qq /tmp/lockstep.deb
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Is it the same as the goldens, and right?
        id: gate
        run: |
          mkdir report
          lockstep gate --junit report/gate.xml --markdown report/gate.md --html report/gate.html
      - name: Write the job's summary
        if: ${{ !cancelled() && hashFiles('report/gate.md') != '' }}
        run: cat report/gate.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.gate.outcome != 'skipped' }}
        with:
          name: lockstep-report
          path: report
