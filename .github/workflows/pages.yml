# Publishes the browser version, if it passes the browser tests on pygbag's own runtime.
# In the repository's settings, set Pages to "GitHub Actions". For a domain, set the variable PAGES_CNAME too.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"  # the runtime's, so that the build includes bytecode
      - run: pip install -e '.[dev,peers]'
      - name: Build with pygbag
        run: huddle web --out site
      - name: Test it in Chromium
        run: pytest -m pygbag tests/browser
        env:
          HUDDLE_TESTED_SITE: site
      - name: Name the domain
        if: vars.PAGES_CNAME != ''
        run: echo "$CNAME" > site/CNAME
        env:
          CNAME: ${{ vars.PAGES_CNAME }}
      - name: Drop the copies that only the embedded relay serves
        run: find site -name '*.gz' -delete
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
