name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  BLUETICK_INSTALL: "yes"
  CARGO_INCREMENTAL: "0"
  CARGO_TERM_COLOR: always
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux, os: ubuntu-latest, run: .ci/run }
          - { name: Windows, os: windows-latest, run: cargo xtask test }
          - { name: macOS, os: macos-latest, run: cargo xtask test }
          - { name: Recordings in release, os: ubuntu-latest, run: cargo xtask test --release }
          - { name: Release checks, os: ubuntu-latest, run: cargo xtask check-release }
    steps:
      - uses: actions/checkout@v4
        with: { fetch-depth: 0 }
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component clippy --component rustfmt
      - run: ${{ matrix.run }}
