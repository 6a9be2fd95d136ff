package web

import (
	"encoding/json"
	"sync"

	generated "beryl/gen/rest"
	"beryl/internal/serve/web/view"
)

var openAPI = sync.OnceValues(func() (document view.OpenAPI, err error) {
	err = json.Unmarshal(generated.Document, &document)
	return document, err
})

func showReference(r *request) page {
	document, err := openAPI()
	r.ok(err)
	return view.Reference(document)
}
