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
	"beryl/internal/op"
	"beryl/internal/op/argument"
)

const (
	resourceType = "application/json"
	listedNotes  = 200 // the contract's figure
	idVariable   = "{id}"
)

func addResourceTemplates(server *sdk.Server, service *op.Service) {
	for _, resource := range tool.Resources {
		server.AddResourceTemplate(&sdk.ResourceTemplate{
			URITemplate: resource.URITemplate, Name: resource.Name, MIMEType: resourceType,
			Description: "One " + resource.Name + " as JSON, as REST answers it.",
		}, readResource(service))
	}
}

// resourceAt returns the operation that reads a URI, or nil, and the id that the URI holds.
func resourceAt(uri string) (*op.Operation, string) {
	for _, resource := range tool.Resources {
		if id, matches := strings.CutPrefix(uri, strings.TrimSuffix(resource.URITemplate, idVariable)); matches {
			return resource.Operation, id
		}
	}
	return nil, ""
}

func readResource(service *op.Service) sdk.ResourceHandler {
	return func(ctx context.Context, request *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
		getter, id := resourceAt(request.Params.URI)
		record, err := service.Invoke(ctx, callerOf(ctx), getter, func() (argument.Values, error) {
			return argument.Values{"id": id}, nil
		})
		if fault.IsRefusal(err) { // the id is all that can be wrong
			return nil, sdk.ResourceNotFoundError(request.Params.URI)
		} else if err != nil {
			return nil, protocolError(ctx, err)
		}
		return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Text: string(encode(record.Reply))}}}, nil
	}
}

// recentNotes lists the notes that changed last; none to a token that cannot read notes.
func recentNotes(ctx context.Context, service *op.Service) ([]*sdk.Resource, error) {
	resources, caller := []*sdk.Resource{}, callerOf(ctx)
	if caller.Check(operation.NotesList.Operation) != nil {
		return resources, nil //nolint:nilerr // a list shows what the token can use
	}
	list, err := operation.NotesList.Invoke(ctx, service, caller, model.NotesListInput{Order: new(model.NoteOrderUpdated), Limit: new(listedNotes)})
	if err != nil {
		return nil, err
	}
	for _, note := range list.Notes {
		resources = append(resources, &sdk.Resource{
			URI:  strings.Replace(tool.NotesGetResource.URITemplate, idVariable, note.ID.String(), 1),
			Name: note.Title, MIMEType: resourceType,
			Annotations: &sdk.Annotations{LastModified: note.UpdatedAt.Format(time.RFC3339)},
		})
	}
	return resources, nil
}
