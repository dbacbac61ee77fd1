name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: .ci/run
      - run: make test-dist

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make test-image

  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      # The faults are planted, so they are kept out of the Security tab.
      - name: Check the kit's page
        id: faulty
        uses: ./
        continue-on-error: true
        with:
          upload: false
      - name: Expect its three failures
        env:
          OUTCOME: ${{ steps.faulty.outcome }}
          FAILURES: ${{ steps.faulty.outputs.failures }}
          SARIF: ${{ steps.faulty.outputs.sarif-file }}
        run: |
          test "$OUTCOME" = failure
          test "$FAILURES" = 3
          test -O "$SARIF"

      - name: Check the page without faults, and upload
        uses: ./
        with:
          site: kit/oficinas
          fail-on: warning
