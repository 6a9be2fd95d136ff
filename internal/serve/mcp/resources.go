package mcp

import (
	"context"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/gen/tool"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op/argument"
	"beryl/internal/serve/httpx"
	"beryl/internal/serve/skill"
)

const (
	resourceType = "application/json"
	listedNotes  = 200 // the contract's figure
	idVariable   = "{id}"
)

func (r request) listTemplates(context.Context) ([]byte, error) {
	var templates []sdk.ResourceTemplate
	for _, resource := range tool.Resources {
		if r.mayUse(resource.Operation) {
			templates = append(templates, sdk.ResourceTemplate{
				URITemplate: resource.URITemplate, Name: resource.Name, MIMEType: resourceType,
				Description: "One " + resource.Name + " as JSON, as REST answers it.",
			})
		}
	}
	return uncached(object{"resourceTemplates": templates}), nil
}

// listResources has the notes that changed last; none for a token that cannot read notes.
func (r request) listResources(ctx context.Context) (_ []byte, err error) {
	var recent model.NoteList
	if r.mayUse(operation.NotesList.Operation) {
		recent, err = operation.NotesList.Invoke(ctx, r.service, r.caller, model.NotesListInput{Order: new(model.NoteOrderUpdated), Limit: new(listedNotes)})
	}
	resources := make([]sdk.Resource, len(recent.Notes))
	for i, note := range recent.Notes {
		resources[i] = sdk.Resource{
			URI: strings.Replace(tool.NotesGetResource.URITemplate, idVariable, note.ID.String(), 1), Name: note.Title, MIMEType: resourceType,
			Annotations: &sdk.Annotations{LastModified: note.UpdatedAt.Format(time.RFC3339)},
		}
	}
	return uncached(object{"resources": resources}), err
}

func (r request) readResource(ctx context.Context) ([]byte, error) {
	uri := r.Params.URI
	contents := func(mediaType, text string) []byte {
		return uncached(object{"contents": []object{{"uri": uri, "mimeType": mediaType, "text": text}}})
	}
	for _, file := range skill.Files {
		if uri == skillRoot+file.Path {
			return contents("text/markdown", file.Text), nil
		}
	}
	for _, resource := range tool.Resources {
		id, matches := strings.CutPrefix(uri, strings.TrimSuffix(resource.URITemplate, idVariable))
		if !matches {
			continue
		}
		observe.Of(ctx).Name = "mcp " + resource.Operation.ID
		record, err := r.service.Invoke(ctx, r.caller, resource.Operation, func() (argument.Values, error) { return argument.Values{"id": id}, nil })
		if !fault.IsRefusal(err) || fault.Is(err, model.ErrorCodeInsufficientScope) { // otherwise the id is all that can be wrong
			return contents(resourceType, string(httpx.Encode(record.Reply))), err
		}
	}
	return nil, sdk.ResourceNotFoundError(uri)
}
