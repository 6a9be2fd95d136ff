version: "2"

run:
  build-tags: [browser]

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nilnil
    - noctx
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      rules:
        features-know-no-transport:
          files:
            - "**/internal/**"
            - "!$test"
            - "!**/internal/{apptest,mcp,oauth,postgres/cluster,rest,server,site,skill,transport,web}/**"
          deny:
            - {pkg: net/http, desc: &reason only a transport may know of HTTP or MCP}
            - {pkg: github.com/modelcontextprotocol, desc: *reason}
            - {pkg: beryl/gen/rest, desc: *reason}
            - {pkg: beryl/gen/tool, desc: *reason}
            - {pkg: beryl/internal/mcp, desc: *reason}
            - {pkg: beryl/internal/rest, desc: *reason}
            - {pkg: beryl/internal/site, desc: *reason}
            - {pkg: beryl/internal/transport, desc: *reason}
            - {pkg: beryl/internal/web, desc: *reason}
        transports-run-no-queries:
          files: ["**/internal/{mcp,oauth,rest,server,site,transport,web}/**", "!$test"]
          deny:
            - {pkg: beryl/gen/db, desc: a transport reaches the database through op}
    exhaustive:
      default-signifies-exhaustive: true
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    testifylint:
      # A failed assertion about one error leaves the next one worth checking.
      disable: [require-error]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [beryl]
