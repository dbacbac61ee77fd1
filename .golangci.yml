version: "2"

run:
  build-tags: [dist, image, namespaces]

linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unparam]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
