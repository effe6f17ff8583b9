# A version tag gives a draft release whose tarballs carry the addon for Linux and macOS.
name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  addon:
    strategy:
      matrix:
        # An addon needs a C library as new as the one that it was built with, hence the older Ubuntu.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm test -- packages/kernels
      - uses: actions/upload-artifact@v4
        with:
          name: addon-${{ matrix.os }}
          path: packages/kernels/build/
          if-no-files-found: error

  # The addon does not build on Windows, so this only proves the fallback there.
  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run setup
      - run: node packages/cli/dist/bin.js train --arch halfkp_32x2-8-8 --data examples/data/validation.binpack --positions 20k --out out/windows

  release:
    needs: [addon, windows]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          pattern: addon-*
          merge-multiple: true
          path: packages/kernels/build
      - run: npm run tarballs
      - run: gh release create "$GITHUB_REF_NAME" out/tarballs/*.tgz --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
