// Specgen turns spec/ into what no stock generator writes: the operation table, the MCP bindings,
// the published OpenAPI document and the tool reference. It also leaves in .build/ the inputs of
// go-jsonschema and oapi-codegen, so that the spec itself needs no Go annotations.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	root := flag.String("root", ".", "the repository's top folder")
	flag.Parse()
	if err := generate(*root); err != nil {
		log.Fatal("specgen: ", err)
	}
}

func generate(root string) error {
	api, err := loadAPI(os.DirFS(filepath.Join(root, "spec")))
	if err != nil {
		return err
	}
	outputs := map[string]func(*API) ([]byte, error){
		".build/model.json":           asJSON(modelBundle),
		".build/openapi.json":         asJSON(annotatedDocument),
		"gen/rest/openapi.json":       asJSON(publishedDocument),
		"gen/tool/tools.json":         asJSON(toolList),
		"gen/document/documents.go":   asGo("documents.tmpl"),
		"docs/export-format.md":       asText("format.tmpl"),
		"gen/limit/limits.go":         asGo("limits.tmpl"),
		"gen/operation/operations.go": asGo("operations.tmpl"),
		"gen/rest/document.go":        asGo("document.tmpl"),
		"gen/tool/tools.go":           asGo("tools.tmpl"),
		"gen/model/scopes.go":         asGo("scopes.tmpl"),
		"gen/model/model.d.ts":        typeScript,
		"gen/tool/reference.md":       asText("skill.tmpl"),
		"docs/tools.md":               asText("reference.tmpl"),
	}
	for name, render := range outputs {
		content, err := render(api)
		if err != nil {
			return err
		}
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
