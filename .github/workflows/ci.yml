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
      matrix:
        node: [20, 24]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq stockfish redis-server
      - run: npm test && npm run test:long
        env:
          CI: '' # Tests whose reference files or programs a hosted runner lacks then skip, instead of failing.
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run test:install
        if: matrix.node == 24 # npm 12 does not run on Node 20.
