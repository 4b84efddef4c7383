# Builds and tests on all three systems. A tag such as v0.2.0 also drafts a release.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  # SDL2's build files are older than CMake 4 takes by default.
  CMAKE_POLICY_VERSION_MINIMUM: "3.5"

defaults:
  run:
    shell: bash

jobs:
  all-tests:
    name: Every test, on Linux and under Wine
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup component add clippy rustfmt
      - run: rustup target add wasm32-unknown-unknown x86_64-pc-windows-gnu aarch64-apple-darwin
      - run: .ci/run

  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest, since a release needs the glibc that it was built on.
          - { system: Linux, runner: ubuntu-22.04, host: jamjack }
          - { system: Windows, runner: windows-2022, host: jamjack.com }
          - { system: macOS, runner: macos-14, host: Jamjack.app/Contents/MacOS/jamjack }
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - if: matrix.system == 'Linux'
        run: scripts/packages dist
      - if: matrix.system != 'Linux'
        run: cargo test --locked --workspace --features jamjack/bundled-sdl
      - name: Build the release
        run: |
          cargo build --locked --workspace --features dist,jamjack/bundled-sdl --example dist
          target/debug/examples/dist wasm target/dist-wasm
          target/debug/examples/dist archive target/dist-wasm
      - name: Play each demo from it, on both engines
        env:
          HOST: ${{ matrix.host }}
        run: |
          mkdir unpacked
          case "$RUNNER_OS" in
            Windows) unzip -q dist/*.zip -d unpacked ;;
            *) tar -xzf dist/*.tar.gz -C unpacked ;;
          esac
          release=$(echo unpacked/*)
          # A replay holds the hashes that it was recorded with, and a run that misses one fails.
          for demo in assets/*/demo.replay.ron; do
            for engine in native wasm; do
              "$release/$HOST" run "$(basename "$(dirname "$demo")")" --replay "$demo" --engine "$engine"
            done
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/jamjack-*

  release:
    if: github.ref_type == 'tag'
    needs: [all-tests, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --title "Jamjack $GITHUB_REF_NAME" --notes "See CHANGELOG.md." jamjack-*
