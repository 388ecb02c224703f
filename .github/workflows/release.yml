name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    # The oldest system gives the programs that run on the most.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: |
          sudo apt-get update
          sudo apt-get install --yes gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64 zip
          rustup target add wasm32-unknown-unknown aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
          pipx install maturin
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: plywood
          path: target/dist/plywood*
