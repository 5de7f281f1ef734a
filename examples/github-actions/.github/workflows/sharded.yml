name: numerics on two machines
on: workflow_dispatch
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:bookworm
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
        with:
          ulpgate: ${{ vars.ULPGATE_REPOSITORY }}

      - run: ulpgate gate --shard "$SHARD/2" --github --json "shard-$SHARD.json"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  # One report, and a refusal if a shard is missing or ran on other files.
  verdict:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
        with:
          ulpgate: ${{ vars.ULPGATE_REPOSITORY }}
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true

      - run: ulpgate merge shard-*.json --junit gate.xml
