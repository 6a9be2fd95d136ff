package mcp

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/gen/tool"
	"beryl/internal/base/fault"
	"beryl/internal/serve/httpx"
)

const mostCompletions = 50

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

func (r request) complete(ctx context.Context) (_ []byte, err error) {
	ref, typed := r.Params.Ref, r.Params.Argument
	if ref == nil {
		return nil, refusal(jsonrpc.CodeInvalidParams, "ref is required.")
	}
	var values []string
	at := slices.IndexFunc(tool.Resources, func(each tool.Resource) bool { return each.URITemplate == ref.URI })
	if typed.Name == dateArgument {
		values = startingWith(typed.Value, comingDays(r.caller.Zone))
	} else if at >= 0 && typed.Name == "id" && r.mayUse(tool.Resources[at].Operation) {
		values, err = r.completeID(ctx, model.Kind(tool.Resources[at].Name), typed.Value)
	}
	return httpx.Encode(object{"completion": sdk.CompletionResultDetails{Values: values[:min(len(values), mostCompletions)], HasMore: len(values) > mostCompletions}}), err
}

// completeID takes what is typed as the start of a recent record's id, or else as words to search for.
func (r request) completeID(ctx context.Context, kind model.Kind, typed string) ([]string, error) {
	r.caller.Brief = true // the client gets only ids, so it has read nothing
	recent, err := r.recentIDs(ctx, kind)
	if matching := startingWith(strings.ToLower(strings.TrimSpace(typed)), recent); err != nil || len(matching) > 0 || strings.TrimSpace(typed) == "" {
		return matching, err
	}
	found, err := operation.Search.Invoke(ctx, r.service, r.caller, model.SearchInput{Query: fault.Shorten(typed), Type: new(model.Searchable(kind))})
	return spell(found.Results, func(result model.SearchResult) uuid.UUID { return result.ID }), err
}

func (r request) recentIDs(ctx context.Context, kind model.Kind) ([]string, error) {
	most := new(200)
	switch kind {
	case model.KindNote:
		list, err := operation.NotesList.Invoke(ctx, r.service, r.caller, model.NotesListInput{Limit: most})
		return spell(list.Notes, func(note model.NoteSummary) uuid.UUID { return note.ID }), err
	case model.KindTask:
		list, err := operation.TasksList.Invoke(ctx, r.service, r.caller, model.TasksListInput{Limit: most})
		return spell(list.Tasks, func(task model.Task) uuid.UUID { return task.ID }), err
	default:
		list, err := operation.RoutinesList.Invoke(ctx, r.service, r.caller, model.RoutinesListInput{Limit: most})
		return spell(list.Routines, func(routine model.Routine) uuid.UUID { return routine.ID }), err
	}
}
