package: rest
output: gen/rest/rest.go
generate:
  models: true
  std-http-server: true
  strict-server: true
  client: true
additional-imports:
  - package: beryl/gen/model
  - package: github.com/google/uuid
  - package: github.com/oapi-codegen/nullable
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
