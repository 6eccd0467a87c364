# Builds the game for Linux, Windows, macOS and the browser, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  build:
    strategy:
      matrix:
        include:
          - name: lastknown-linux-x86_64
            runner: ubuntu-24.04
            command: sudo apt-get update && sudo apt-get install -y valgrind && scripts/build-static
            file: target/static/lastknown
          - name: lastknown-windows-x86_64
            runner: windows-2025
            command: cargo build --locked --profile dist
            file: target/dist/lastknown.exe
          - name: lastknown-macos-arm64
            runner: macos-15
            command: cargo build --locked --profile dist
            file: target/dist/lastknown
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ matrix.command }}
      - name: Check that the program wins a lesson with the recorded hash
        env:
          FILE: ${{ matrix.file }}
        run: |
          recording=tests/recordings/first-trade.txt
          "$FILE" trace first-trade --moves "$(cut -d' ' -f1 "$recording")" | tail -n 1 |
            grep -q "$(tail -n 1 "$recording" | cut -d' ' -f2)"
      # An archive keeps the program's mode, which an artifact does not.
      - name: Pack it
        env:
          FILE: ${{ matrix.file }}
          NAME: ${{ matrix.name }}
        run: tar -czf "$NAME.tar.gz" -C "$(dirname "$FILE")" "$(basename "$FILE")"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}.tar.gz

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: scripts/build-web
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web/lastknown.html

  release:
    needs: [build, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
