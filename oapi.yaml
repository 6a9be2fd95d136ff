package: client
output: gen/client/client.go
generate:
  models: true
  client: true
additional-imports:
  - package: beryl/gen/model
  - package: github.com/google/uuid
  - package: github.com/oapi-codegen/nullable
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
