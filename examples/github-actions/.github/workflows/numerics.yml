name: numerics
on: [push, pull_request]
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
        with:
          ulpgate: ${{ vars.ULPGATE_REPOSITORY }}

      # Entries are keyed on their inputs, so any earlier cache is safe to start from.
      - uses: actions/cache@v4
        with:
          path: .ulpgate-cache
          key: ulpgate-${{ github.run_id }}
          restore-keys: ulpgate-

      - run: ulpgate gate --github --markdown "$GITHUB_STEP_SUMMARY" --junit gate.xml --html gate.html

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: numerics
          path: |
            gate.xml
            gate.html
