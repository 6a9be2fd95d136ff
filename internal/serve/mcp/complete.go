package mcp

import (
	"context"
	"slices"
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

const mostCompletions = 50

func complete(service *op.Service) func(context.Context, *sdk.CompleteRequest) (*sdk.CompleteResult, error) {
	return func(ctx context.Context, request *sdk.CompleteRequest) (*sdk.CompleteResult, error) {
		values, asked := []string{}, request.Params
		at := slices.IndexFunc(tool.Resources, func(each tool.Resource) bool { return asked.Ref != nil && each.URITemplate == asked.Ref.URI })
		if asked.Argument.Name == dateArgument {
			values = startingWith(asked.Argument.Value, comingDays(callerOf(ctx).Zone))
		} else if at >= 0 && asked.Argument.Name == "id" && callerOf(ctx).Check(tool.Resources[at].Operation) == nil {
			var err error
			if values, err = completeID(ctx, service, model.Kind(tool.Resources[at].Name), asked.Argument.Value); err != nil {
				return nil, protocolError(ctx, err)
			}
		}
		return &sdk.CompleteResult{Completion: sdk.CompletionResultDetails{Values: values[:min(len(values), mostCompletions)], HasMore: len(values) > mostCompletions}}, nil
	}
}

func comingDays(zone *time.Location) (days []string) {
	for ahead := range 7 {
		days = append(days, time.Now().In(zone).AddDate(0, 0, ahead).Format(time.DateOnly))
	}
	return days
}

func startingWith(typed string, values []string) []string {
	return slices.DeleteFunc(append([]string{}, values...), func(value string) bool { return !strings.HasPrefix(value, typed) })
}

// completeID takes what is typed as the start of a recent record's id, or else as words to search for.
func completeID(ctx context.Context, service *op.Service, kind model.Kind, typed string) ([]string, error) {
	list := map[model.Kind]*op.Operation{model.KindNote: operation.NotesList, model.KindTask: operation.TasksList, model.KindRoutine: operation.RoutinesList}[kind]
	recent, err := idsFrom(ctx, service, list, argument.Values{"limit": 200})
	if matching := startingWith(strings.ToLower(strings.TrimSpace(typed)), recent); err != nil || len(matching) > 0 || strings.TrimSpace(typed) == "" {
		return matching, err
	}
	return idsFrom(ctx, service, operation.Search, argument.Values{"query": fault.Shorten(typed), "type": string(kind)})
}

func idsFrom(ctx context.Context, service *op.Service, list *op.Operation, values argument.Values) ([]string, error) {
	caller := *callerOf(ctx)
	caller.Brief = true // the client gets only ids, so it has read nothing
	result, err := service.Invoke(ctx, &caller, list, func() (argument.Values, error) { return values, nil })
	switch reply := result.Reply.(type) {
	case model.NoteList:
		return spell(reply.Notes, func(note model.NoteSummary) string { return note.ID.String() }), nil
	case model.TaskList:
		return spell(reply.Tasks, func(task model.Task) string { return task.ID.String() }), nil
	case model.RoutineList:
		return spell(reply.Routines, func(routine model.Routine) string { return routine.ID.String() }), nil
	case model.SearchResults:
		return spell(reply.Results, func(found model.SearchResult) string { return found.ID.String() }), nil
	default:
		return nil, err
	}
}

func spell[Record any](records []Record, idOf func(Record) string) []string {
	ids := make([]string, len(records))
	for i, record := range records {
		ids[i] = idOf(record)
	}
	return ids
}
