name: Release

# A tag such as v0.2.0 makes a release. A run by hand only builds the files.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          # On Linux it builds in a container with glibc 2.17, so that old systems can run the result.
          manylinux: "2014"
          args: --release --locked --strip --out dist
      - name: Install it, try it, and put its binary in an archive
        env:
          FOLDER: disprove-${{ matrix.target }}
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install --no-index dist/*.whl
          binary=$RUNNER_TEMP/venv/bin/disprove
          bash .ci/try "$binary"
          [ "$GITHUB_REF_TYPE" != tag ] || [ "$("$binary" --version)" = "disprove ${GITHUB_REF_NAME#v}" ]
          mkdir "$FOLDER" archives
          cp "$binary" LICENSE README.md "$FOLDER"
          tar -czf "archives/$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            dist
            archives

  release:
    if: github.ref_type == 'tag' && github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/* archives/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  # Set the repository's variable once PyPI knows this workflow as a trusted publisher.
  pypi:
    if: vars.PUBLISH_TO_PYPI == 'true'
    needs: release
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
