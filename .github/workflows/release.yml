name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  # With changesets on main, this opens a pull request of new versions. Without, it publishes what is new.
  release:
    needs: ci
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      id-token: write # for provenance
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npx -y pnpm@12.30.1 run build
      - uses: changesets/action@v1
        with:
          version: npx -y pnpm@12.30.1 run release:version
          publish: npx -y pnpm@12.30.1 run release --provenance
          commit: Set the versions of the next release
          title: Release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
