package view

import (
	"github.com/a-h/templ"
	"github.com/go-json-experiment/json"

	"beryl/gen/model"
	"beryl/internal/op"
)

type values = map[string]any

// valuesOf returns the arguments that are set in an operation's input.
func valuesOf(input any) values {
	set := values{}
	if encoded, err := json.Marshal(input, json.OmitZeroStructFields(true)); err != nil || json.Unmarshal(encoded, &set) != nil {
		panic("an input is a JSON object")
	}
	return set
}

// post makes a form or a button send itself, along with some fixed values.
func post(path string, fixed values) templ.Attributes {
	attributes := templ.Attributes{"hx-post": path, "hx-target": "[data-toasts]", "hx-sync": "this:drop"}
	if len(fixed) > 0 {
		encoded, _ := json.Marshal(fixed, json.Deterministic(true)) // they are ids and texts
		attributes["hx-vals"] = string(encoded)
	}
	return attributes
}

// do is post for an operation. The form's fields give the arguments that are not fixed.
func do[In, Out any](operation op.Typed[In, Out], fixed In) templ.Attributes {
	return post("/do/"+operation.ID, valuesOf(fixed))
}

// doThen goes to a path afterwards, with the record's id in place of {id}.
func doThen[In, Out any](operation op.Typed[In, Out], fixed In, path string) templ.Attributes {
	all := valuesOf(fixed)
	all["_then"] = path
	return post("/do/"+operation.ID, all)
}

func undoing(fixed model.ChangesUndoInput) templ.Attributes { return post("/undo", valuesOf(fixed)) }
