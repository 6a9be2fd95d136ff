// Package property shows notes by their properties: which there are, and the views of bases.
package property

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/textfold"
	"beryl/internal/op"
	"beryl/internal/record/query"
	"beryl/internal/rules/bases"
)

// tally counts one property's uses.
type tally struct {
	name          string
	notes         int
	types, values map[string]int
}

// List returns the properties that the most notes have.
func List(ctx context.Context, call *op.Call, in model.PropertiesListInput) (list model.PropertyList, err error) {
	const mostProperties, valuesOfOne = 100, 100
	where, err := query.Parse("where", in.Where)
	if err != nil {
		return list, err
	}
	q, tallies, mostValues := query.New(ctx, call, where), map[string]*tally{}, 3
	for _, note := range q.Find(where, query.Scope{}) {
		for name, value := range q.Properties(note) {
			key := textfold.Case(name)
			if in.Name != nil && key != textfold.Case(*in.Name) {
				continue
			} else if tallies[key] == nil {
				tallies[key] = &tally{name: name, types: map[string]int{}, values: map[string]int{}}
			}
			tallies[key].add(value)
		}
	}
	if in.Name != nil {
		mostValues = valuesOfOne
	}
	all := slices.SortedFunc(maps.Values(tallies), func(a, b *tally) int { return cmp.Or(b.notes-a.notes, strings.Compare(a.name, b.name)) })
	list = model.PropertyList{Properties: []model.PropertyUse{}, Count: min(len(all), mostProperties), Total: len(all)}
	for _, each := range all[:list.Count] {
		list.Properties = append(list.Properties, model.PropertyUse{
			Name: each.name, Count: each.notes, Type: append(commonest(each.types, 1), "empty")[0], Values: commonest(each.values, mostValues),
		})
	}
	return list, q.Failure("where")
}

func (t *tally) add(value bases.Value) {
	if t.notes++; bases.TypeOf(value) == "empty" {
		return
	}
	t.types[bases.TypeOf(value)]++
	for _, item := range bases.ListOf(value) {
		t.values[fmt.Sprintf("%.80s", bases.Text(bases.Plain(item)))]++
	}
}

func commonest(counts map[string]int, most int) []string {
	texts := slices.AppendSeq([]string{}, maps.Keys(counts))
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return texts[:min(most, len(texts))]
}
