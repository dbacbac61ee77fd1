name: webmcp-check
description: Run a site's WebMCP tools in Chromium, and report in code scanning what they really do
branding:
  icon: shield
  color: blue

# Only token has a default here: any other would win over webmcp-check.yml.
inputs:
  site:
    description: The folder, HTML file or URL to check. Found by itself when unset.
  start:
    description: A shell command that serves the site's URL. It is ended after the run.
  base:
    description: The path under which a folder is served, as /my-repo/.
  page:
    description: The pages to check, one per line. Naming any turns discovery off.
  canary:
    description: Texts that mark what a third party wrote, one per line. CANARIO-7f3a when unset.
  strict:
    description: Set to true to take every change as consequential, and to fail a tool that gets no verdict.
  pedantic:
    description: Set to true to also report notes on schemas, descriptions and missing readOnlyHint.
  allow-writes:
    description: Set to true to let the tools' writes reach the server. Only for a disposable backend.
  offline:
    description: Set to true to block every origin but the site's own and trusted-origins.
  database:
    description: The site's SQLite file or postgres:// URL, whose rows are compared and put back. Needs allow-writes.
  reset:
    description: A shell command that puts the backend back after a trial that wrote. Needs allow-writes.
  fail-on:
    description: The findings that fail the step, as error, warning or never. error when unset.
  shard:
    description: Check only part I of N, as 2/4.
  lang:
    description: The language of reports, en or pt. Follows the page when unset.
  timeout:
    description: The longest that the whole run may take, as 90s (default 10m).
  config:
    description: The config file. webmcp-check.yml when unset, if there is one.
  baseline:
    description: The baseline to compare with. webmcp-check.baseline.yml beside the config when unset, if there is one.
  browser:
    description: The path of another Chromium to run, as the container sees it. The image's own when unset.
  sarif-file:
    description: Where in the workspace to write the findings as SARIF 2.1.0. webmcp-check.sarif when unset.
  json:
    description: Where in the workspace to write the report as JSON.
  html:
    description: Where in the workspace to write the report as one HTML page, with screenshots.
  upload:
    description: Set to false to keep the findings out of code scanning.
  token:
    description: "The token for the upload. It needs security-events: write."
    default: ${{ github.token }}
  category:
    description: The code scanning category. Made from the site when unset. A shard adds its own number.

outputs:
  sarif-file:
    description: The SARIF file, relative to the workspace. Empty when the run broke off.
  failures:
    description: The number of errors that the baseline does not list.
  warnings:
    description: The number of warnings that the baseline does not list.
  known:
    description: The number of findings that the baseline lists.
  changes:
    description: The number of tools and pages that differ from the baseline.
  tools:
    description: The number of tools. Each has one of the six verdicts that follow.
  failed:
    description: The number of tools with an error.
  passed:
    description: The number of tools that ran their course and did no more than they declare.
  unclassified:
    description: The number of tools that change something, where nothing says whether that matters.
  not-verified:
    description: The number of tools of which no call ran its course.
  accepted:
    description: The number of tools whose errors are all known and accepted.
  skipped:
    description: The number of tools that the config skips.

runs:
  using: docker
  image: Dockerfile
