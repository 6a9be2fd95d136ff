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
        # Each layer imports itself and those before it. serve comes last.
        base:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base]
          deny: &later [{pkg: beryl/internal/, desc: a package imports only its own layer and those before it}, {pkg: beryl/gen/operation, desc: it imports every handler}]
        rules:
          files: ["**/internal/rules/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base, beryl/internal/rules]
          deny: *later
        postgres:
          files: ["**/internal/postgres/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base, beryl/internal/rules, beryl/internal/postgres]
          deny: *later
        op:
          files: ["**/internal/op/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base, beryl/internal/rules, beryl/internal/postgres, beryl/internal/op]
          deny: *later
        record:
          files: ["**/internal/record/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base, beryl/internal/rules, beryl/internal/postgres, beryl/internal/op, beryl/internal/record]
          deny: *later
        feature:
          files: ["**/internal/feature/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base, beryl/internal/rules, beryl/internal/postgres, beryl/internal/op, beryl/internal/record, beryl/internal/feature]
          deny: *later
        identity:
          files: ["**/internal/identity/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base, beryl/internal/rules, beryl/internal/postgres, beryl/internal/op, beryl/internal/record, beryl/internal/feature, beryl/internal/identity]
          deny: *later
        transfer:
          files: ["**/internal/transfer/**", "!$test"]
          list-mode: lax
          allow: [beryl/internal/base, beryl/internal/rules, beryl/internal/postgres, beryl/internal/op, beryl/internal/record, beryl/internal/feature, beryl/internal/identity, beryl/internal/transfer]
          deny: *later
        rules-know-no-database:
          files: ["**/internal/{base,rules}/**", "!$test"]
          deny:
            - {pkg: beryl/gen/db, desc: these layers come before the database}
        only-serve-knows-http:
          files: ["**/internal/**", "!$test", "!**/internal/{apptest,postgres/cluster,serve}/**"]
          deny:
            - {pkg: net/http, desc: &reason only internal/serve may know of HTTP or MCP}
            - {pkg: github.com/modelcontextprotocol, desc: *reason}
            - {pkg: beryl/gen/rest, desc: *reason}
            - {pkg: beryl/gen/tool, desc: *reason}
        serve-runs-no-queries:
          files: ["**/internal/serve/**", "!$test"]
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
