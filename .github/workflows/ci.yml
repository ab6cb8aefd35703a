name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # macos-15 is on Arm.
        os: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Rust
        run: cargo test --locked -p gaussfill -p gaussfill-cli -p gaussfill-c
      - name: Install with CMake
        run: |
          cmake -S . -B target/cmake -DGAUSSFILL_FORTRAN=OFF
          cmake --build target/cmake --config Release
          cmake --install target/cmake --config Release --prefix "$RUNNER_TEMP/prefix"
      - name: C and C++
        run: |
          cmake -S c/tests/project -B target/user -DWAY=find_package "-DLANGUAGE=C;CXX" \
            -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/prefix"
          cmake --build target/user --config Release
          ctest --test-dir target/user --build-config Release --no-tests=error --output-on-failure

  linux-only:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test
      - run: scripts/test-install
      - run: scripts/lowest-versions

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl pytest pytest-timeout
          pytest python/tests/test_vectors.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error
