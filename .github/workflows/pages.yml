# Builds the page and the ready-made UF2 files, and publishes them.
# In the repository's settings, set Pages' source to GitHub Actions.
name: Publish the page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      - run: make web
      - run: make ready-made
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/web

  # Apart from the build, so that no package that it installs has the right to publish.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
