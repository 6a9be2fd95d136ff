package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

var hintNames = []string{"destructive", "idempotent", "openWorld", "readOnly"}

// otherRecords are what an id can name besides a Kind. "record" is any of those.
var otherRecords = []string{"calendar", "channel", "record", "token", "invitation"}

// check refuses an operation that leaves out anything that the server or its tests rely on.
func (api *API) check(o *Operation) error {
	var problems []error
	need := func(ok bool, format string, args ...any) {
		if !ok {
			problems = append(problems, fmt.Errorf(format, args...))
		}
	}
	oneOf := func(enum, value string) bool { return slices.Contains(api.Shapes[enum].Enum, any(value)) }

	need(o.ID != "" && o.Summary != "" && o.Description != "", "it needs an operationId, a summary and a description")
	need(strings.Count(o.Handler, ".") == 1, "x-handler must be folder/package.Function")
	need(len(o.Responses) == 1, "it needs exactly one response")
	need(o.OutputName == "" || api.Shapes[o.OutputName] != nil, "response %q is not named after a schema", o.OutputName)
	need(o.RequestBody == nil || api.limit(o.Upload) != nil, "a body of bytes needs x-upload, the name of its limit")

	ways := slices.DeleteFunc([]bool{o.Access.Scopes != nil, o.Access.AnyScope != nil, o.Access.Login}, func(isGiven bool) bool { return !isGiven })
	need(len(ways) == 1 && o.Access.Login == (len(o.Scopes()) == 0), "x-access needs one of scopes, anyScope and login")
	for _, scope := range o.Scopes() {
		need(oneOf("Scope", scope), "%q is not a scope", scope)
	}
	need(oneOf("Role", o.Access.Role), "x-access needs a role")
	need(o.Access.WorkspaceRole == "" || o.Access.Login && oneOf("Role", o.Access.WorkspaceRole), "workspaceRole is a role, and goes with login")
	need(!o.Access.Login || o.Tool == nil, "a tool cannot need a login")
	if o.Writes() && !o.Access.Login {
		need(o.Access.Reply == ownReply || oneOf("Scope", o.Access.Reply), "a write needs x-access.reply, the scope that reads its reply")
		need(o.Access.Role != "viewer", "a viewer must not write")
	}

	if o.Tool != nil {
		need(slices.Equal(slices.Sorted(maps.Keys(o.Tool.Hints)), hintNames), "x-mcp needs the hints %v", hintNames)
		need(o.Tool.Hints["readOnly"] != o.Writes(), "the readOnly hint contradicts the method")
		need(o.Tool.View == "" || api.Shapes[o.Tool.View] != nil, "view %q names no schema", o.Tool.View)
	}

	for name, argument := range properties(o.Input) {
		isID := name == "id" || strings.HasSuffix(name, "_id")
		record := extension(argument, "x-record")
		need(!isID || slices.Contains(otherRecords, record) || oneOf("Kind", record), "%s needs x-record, so that its access is tested", name)
		limit := extension(argument, "x-limit")
		need(limit == "" || api.limit(limit) != nil, "%s names the unknown limit %q", name, limit)
		need(argument.Type != "integer" || argument.Maximum != nil || limit != "" || argument.Extra["x-guard"] != nil, "%s needs a maximum or a limit", name)
	}
	return errors.Join(append(problems, checkExample(o))...)
}

func checkExample(o *Operation) error {
	if o.Example == nil {
		return errors.New("it needs an x-example")
	}
	resolved, err := o.Input.CloneSchemas().Resolve(nil)
	if err != nil {
		return err
	}
	if err := resolved.Validate(o.Example); err != nil {
		return fmt.Errorf("x-example: %w", err)
	}
	return nil
}

func (api *API) limit(name string) *Limit {
	if i := slices.IndexFunc(api.Limits, func(l Limit) bool { return l.Name == name }); i >= 0 {
		return &api.Limits[i]
	}
	return nil
}

func extension(schema *Schema, keyword string) string {
	value, _ := schema.Extra[keyword].(string)
	return value
}
