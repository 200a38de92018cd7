name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: make ${{ matrix.target }} on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: test }
          - { runner: ubuntu-latest, target: test-libcxx }
          - { runner: ubuntu-24.04-arm, target: demo test-cpp }
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make ${{ matrix.target }}

  macos:
    name: make demo test-cpp on macOS
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: brew install micromamba
      - run: make demo test-cpp

  manylinux-wheel:
    name: Wheel for Python ${{ matrix.python }} on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm]
        python: &pythons ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - run: make wheel
      - &try-the-wheel
        name: Run the example from the wheel
        run: |
          .venv/bin/python -m venv "$RUNNER_TEMP/user"
          "$RUNNER_TEMP/user/bin/pip" install dist/*.whl
          "$RUNNER_TEMP/user/bin/rewired" run examples/blood/expression.tsv --samples examples/blood/samples.tsv \
            --group lineage --case B --control T --out "$RUNNER_TEMP/results"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}-${{ matrix.python }}
          path: dist/*.whl
          if-no-files-found: error

  macos-wheel:
    name: Wheel for Python ${{ matrix.python }} on macOS
    runs-on: macos-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: *pythons
    steps:
      - uses: actions/checkout@v4
      - run: brew install micromamba
      - run: micromamba create --yes --prefix "$PWD/.env" --override-channels --channel conda-forge python=${{ matrix.python }}
      - run: make wheel
      - *try-the-wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-macos-${{ matrix.python }}
          path: dist/*.whl
          if-no-files-found: error
