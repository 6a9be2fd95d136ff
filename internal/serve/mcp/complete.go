package mcp

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/gen/tool"
	"beryl/internal/base/fault"
	"beryl/internal/op"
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
			if values, err = completeID(ctx, service, *callerOf(ctx), model.Kind(tool.Resources[at].Name), asked.Argument.Value); err != nil {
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

func spell[Record any](records []Record, idOf func(Record) uuid.UUID) []string {
	ids := make([]string, len(records))
	for i, record := range records {
		ids[i] = idOf(record).String()
	}
	return ids
}

// completeID takes what is typed as the start of a recent record's id, or else as words to search for.
func completeID(ctx context.Context, service *op.Service, caller op.Caller, kind model.Kind, typed string) ([]string, error) {
	caller.Brief = true // the client gets only ids, so it has read nothing
	recent, err := recentIDs(ctx, service, &caller, kind)
	if matching := startingWith(strings.ToLower(strings.TrimSpace(typed)), recent); err != nil || len(matching) > 0 || strings.TrimSpace(typed) == "" {
		return matching, err
	}
	found, err := operation.Search.Invoke(ctx, service, &caller, model.SearchInput{Query: fault.Shorten(typed), Type: new(model.Searchable(kind))})
	return spell(found.Results, func(result model.SearchResult) uuid.UUID { return result.ID }), err
}

func recentIDs(ctx context.Context, service *op.Service, caller *op.Caller, kind model.Kind) ([]string, error) {
	most := new(200)
	switch kind {
	case model.KindNote:
		list, err := operation.NotesList.Invoke(ctx, service, caller, model.NotesListInput{Limit: most})
		return spell(list.Notes, func(note model.NoteSummary) uuid.UUID { return note.ID }), err
	case model.KindTask:
		list, err := operation.TasksList.Invoke(ctx, service, caller, model.TasksListInput{Limit: most})
		return spell(list.Tasks, func(task model.Task) uuid.UUID { return task.ID }), err
	default:
		list, err := operation.RoutinesList.Invoke(ctx, service, caller, model.RoutinesListInput{Limit: most})
		return spell(list.Routines, func(routine model.Routine) uuid.UUID { return routine.ID }), err
	}
}
