name: Compatibility

# pi and Bun release often, so this can start to fail with no change here.
on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  compat:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # It fetches Node for Windows. The script installs everything else.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm run test:compat
