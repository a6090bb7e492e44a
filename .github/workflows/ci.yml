name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            prepare: sudo apt-get update && sudo apt-get install -y tmux xvfb
            test: xvfb-run -a npm test
          - os: macos-latest
            prepare: brew install tmux
            test: npm test
          # Windows has no tmux, so only the tests that need no pi in a terminal run there.
          - os: windows-latest
            test: npm run package && npm test -- lint types test/unit/target.test.ts test/unit/platforms.test.ts test/host/portable.test.ts
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        # PowerShell would take npm's "--" for its own.
        shell: bash
    steps:
      - if: matrix.prepare
        run: ${{ matrix.prepare }}
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # With no micromamba on PATH, the tests download desktop VS Code.
      - run: ${{ matrix.test }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screenshots-${{ matrix.os }}
          path: test-results/
