# A version tag gives a draft release whose tarballs carry the addon for Linux, Windows and macOS.
name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  pack:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # With micromamba on the PATH, the script installs Zig itself.
      - uses: mamba-org/setup-micromamba@v2
      - run: npm run tarballs
      - run: node scripts/smoke.mjs > out/digests.txt
      - uses: actions/upload-artifact@v4
        with:
          name: packed
          path: out/
          if-no-files-found: error

  # Each system installs the tarballs without compiling, and must give the bytes that Linux gave.
  try:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: packed
          path: out
      - run: echo '{}' > package.json && npm install ./tarballs/*.tgz
        working-directory: out
        env:
          CXX: no-compiler
      - run: node scripts/smoke.mjs out | diff out/digests.txt -

  release:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packed
      - run: gh release create "$GITHUB_REF_NAME" tarballs/*.tgz --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
