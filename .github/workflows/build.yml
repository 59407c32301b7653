# Tests on all three systems, and attaches the ready-made files to a tagged release.
# This has been linted with actionlint, but never run.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo test --locked

  dist:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        include:
          - os: ubuntu-latest
            targets: x86_64-unknown-linux-musl x86_64-pc-windows-gnu
          - os: macos-latest
            targets: aarch64-apple-darwin
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: bash scripts/dist ${{ matrix.targets }}
      # The page is the same on every system, so only one copy is kept.
      - if: runner.os != 'Linux'
        run: rm dist/check.html
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: |
            dist/guess*
            dist/check.html

  release:
    needs: dist
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum guess* check.html > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes guess* check.html SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
