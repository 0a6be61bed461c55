# Builds the site and the extension's zips, and deploys them to GitHub Pages. If public-feeds.opml
# is committed, the last 30 days of its feeds are published beside them and renewed every six hours.
name: Pages

on:
  push:
    branches: [main]
  schedule:
    - cron: "23 */6 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      wanted: ${{ steps.plan.outputs.wanted }}
    steps:
      - uses: actions/checkout@v7
      - id: plan
        name: Skip a scheduled run that has no feeds to fetch
        if: github.event_name != 'schedule' || hashFiles('public-feeds.opml') != ''
        run: echo wanted=true >> "$GITHUB_OUTPUT"
      - if: steps.plan.outputs.wanted
        uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - if: steps.plan.outputs.wanted
        uses: actions/setup-node@v7
        with:
          node-version: 22
      - if: steps.plan.outputs.wanted
        run: |
          python3 build.py
          for browser in chromium firefox; do
            python3 build.py extension --browser $browser --out dist/shoal-extension-$browser.zip
          done
      - id: pages
        if: hashFiles('public-feeds.opml') != ''
        uses: actions/configure-pages@v6
      - name: Fetch the public feeds
        if: hashFiles('public-feeds.opml') != ''
        env:
          SITE: ${{ steps.pages.outputs.base_url }}
        # The file that is live holds the older entries. Status 1 says that every feed failed,
        # which the file records, and is no reason to hold back the site.
        run: |
          curl -fsSL --retry 3 --remove-on-error -o dist/public-feeds.json "$SITE/public-feeds.json" || true
          python3 build.py feeds public-feeds.opml --days 30 --out dist/public-feeds.json || [ $? = 1 ]
      - if: steps.plan.outputs.wanted
        uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    if: needs.build.outputs.wanted
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
