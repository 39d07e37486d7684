name: Nightly fuzz

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - name: Install disprove
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --path .
      - name: Fuzz
        # The run's id is a seed that is new each night, and the same for every shard.
        # Cancelling signals only the step's shell, so `exec` puts disprove in its place.
        run: exec disprove run --seed "$GITHUB_RUN_ID" --shard ${{ matrix.shard }}/4 --time 20m --junit report.xml
      - name: Upload what was found
        if: failure() || cancelled()
        uses: actions/upload-artifact@v6
        with:
          name: found-${{ matrix.shard }}
          path: |
            corpus
            report.xml
