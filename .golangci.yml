version: "2"

run:
  build-tags: [dist, image, namespaces]

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, gocritic, misspell, revive, unparam]
  settings:
    # What each package of the engine may import.
    depguard:
      rules:
        record:
          list-mode: strict
          files: ["**/checks/record/**", "!$test"]
          allow:
            - $gostd
        lang:
          list-mode: strict
          files: ["**/checks/internal/lang/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/record
            - golang.org/x/text/unicode/norm
        diff:
          list-mode: strict
          files: ["**/checks/internal/diff/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/record
        inputs:
          list-mode: strict
          files: ["**/checks/internal/inputs/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/record
            - github.com/org/webmcp-check/checks/internal/diff
            - github.com/org/webmcp-check/checks/internal/lang
        effect:
          list-mode: strict
          files: ["**/checks/internal/effect/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/record
            - github.com/org/webmcp-check/checks/internal/diff
            - github.com/org/webmcp-check/checks/internal/lang
            - github.com/tdewolff/parse/v2
        plan:
          list-mode: strict
          files: ["**/checks/internal/plan/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/record
            - github.com/org/webmcp-check/checks/internal/diff
            - github.com/org/webmcp-check/checks/internal/effect
            - github.com/org/webmcp-check/checks/internal/inputs
            - github.com/org/webmcp-check/checks/internal/lang
        wire:
          list-mode: strict
          files: ["**/checks/internal/wire/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/options
            - github.com/org/webmcp-check/checks/record
            - github.com/org/webmcp-check/checks/internal/lang
            - github.com/org/webmcp-check/checks/internal/wire/protocol
            - github.com/vektah/gqlparser/v2
            - golang.org/x/net/publicsuffix
        lab:
          list-mode: strict
          files: ["**/checks/internal/lab/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/options
            - github.com/org/webmcp-check/checks/record
            - github.com/org/webmcp-check/checks/internal/backend
            - github.com/org/webmcp-check/checks/internal/browser
            - github.com/org/webmcp-check/checks/internal/diff
            - github.com/org/webmcp-check/checks/internal/inputs
            - github.com/org/webmcp-check/checks/internal/lang
            - github.com/org/webmcp-check/checks/internal/secrets
            - github.com/org/webmcp-check/checks/internal/wire
            - golang.org/x/sync/errgroup
        crawl:
          list-mode: strict
          files: ["**/checks/internal/crawl/**", "!$test"]
          allow:
            - $gostd
            - github.com/org/webmcp-check/checks/options
            - github.com/org/webmcp-check/checks/record
            - github.com/org/webmcp-check/checks/internal/browser
            - github.com/org/webmcp-check/checks/internal/lab
            - github.com/org/webmcp-check/checks/internal/lang
            - github.com/org/webmcp-check/checks/internal/site
            - github.com/org/webmcp-check/checks/internal/wire
        # A verdict depends on the record alone, so effect, plan and all that they import stay away from the machine.
        pure:
          list-mode: lax
          files: ["**/checks/record/**", "**/checks/internal/{diff,effect,inputs,lang,plan}/**", "!$test"]
          allow: [net/http$, net/netip$, net/url$]
          deny:
            - {pkg: crypto/rand, desc: the same record must give the same result}
            - {pkg: math/rand, desc: the same record must give the same result}
            - {pkg: net, desc: only the record is read here}
            - {pkg: os, desc: only the record is read here}
            - {pkg: runtime, desc: only the record is read here}
            - {pkg: syscall, desc: only the record is read here}
    # Those packages take only constants from net/http, and only dates from time.
    forbidigo:
      analyze-types: true
      forbid:
        - {pattern: '^http\.([^MS]|M[^e]|S[^t])', msg: only the constants for methods and statuses may be used here}
        - {pattern: '^time\.(After|AfterFunc|Local|LoadLocation|NewTicker|NewTimer|Now|Since|Sleep|Tick|Until)$', msg: take the time from the record}
  exclusions:
    rules:
      - {linters: [forbidigo], path-except: '^checks/(record|internal/(diff|effect|inputs|lang|plan))/'}
      - {linters: [forbidigo], path: '_test\.go$'}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
