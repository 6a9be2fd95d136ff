// Package spec is Beryl's source of truth: schemas, operations, migrations and queries.
// Everything in gen/, and two pages of docs/, are made from it by the commands below.
//
// "The contracts" are Aquamarine's and wott's published MCP tools. testdata/contracts.json has their facts.
package spec

import "embed"

//go:generate go -C ../tools run ./specgen -root ..
//go:generate go -C .. tool -modfile=tools/go.mod go-jsonschema --only-models --tags json --capitalization ID,IDs,URL --package model --output gen/model/model.go .build/model.json
//go:generate go -C .. tool -modfile=tools/go.mod oapi-codegen -config oapi.yaml .build/openapi.json
//go:generate go -C .. tool -modfile=tools/go.mod sqlc generate

// Migrations holds the goose migrations, under migrations/.
//
//go:embed migrations/*.sql
var Migrations embed.FS

//go:embed definitions/*.sql
var definitions embed.FS
