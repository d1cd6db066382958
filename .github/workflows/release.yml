name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux-and-windows:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: .ci/release linux windows
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: target/dist

  macos-and-publish:
    needs: linux-and-windows
    runs-on: macos-latest
    permissions:
      contents: write
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: target/dist
      - run: rustup toolchain install 1.95 --profile minimal
      - run: .ci/release macos
      - run: gh release create "$GITHUB_REF_NAME" target/dist/* --verify-tag --notes-file .ci/dist/LEIAME.txt
        env:
          GH_TOKEN: ${{ github.token }}
