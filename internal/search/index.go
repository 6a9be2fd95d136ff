// Package search keeps and reads the index of words. It changes in each write's own transaction.
package search

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fold"
	"beryl/internal/op"
)

// Document is a record as search sees it.
type Document struct {
	Kind    model.Kind
	ID      uuid.UUID
	Project *uuid.UUID
	// Names are its title, aliases and tags, which count for more than its text.
	Names []string
	Text  string
	// Tags are all that it has, for filters.
	Tags []string
}

// BM25's usual constants. The typical length is fixed, so that no write has to update a shared average.
const (
	saturation    = 1.2
	lengthEffect  = 0.75
	typicalLength = 200
	nameWeight    = 3
	impactScale   = 100
)

// Index makes a record findable by its current words. It writes only the postings that changed.
func Index(ctx context.Context, call *op.Call, document Document) error {
	old, err := call.DB.GetIndexedTerms(ctx, document.ID)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	current := document.impacts()
	added, removed := maps.Clone(current), impacts{}
	for i, term := range old.Terms {
		if impact, kept := current[term]; kept && impact == old.Impacts[i] {
			delete(added, term)
		} else {
			removed[term] = old.Impacts[i]
		}
	}
	if len(removed) > 0 {
		terms, values := removed.columns()
		if err := call.DB.RemovePostings(ctx, document.ID, terms, values); err != nil {
			return err
		}
	} else if len(added) == 0 && old.Terms != nil {
		return nil
	}
	save := db.SaveIndexedTermsParams{RecordID: document.ID, Kind: document.Kind, ProjectID: document.Project}
	save.Terms, save.Impacts = current.columns()
	save.AddedTerms, save.AddedImpacts = added.columns()
	return call.DB.SaveIndexedTerms(ctx, save)
}

// impacts holds each term's share of a BM25 score, all but its rarity.
type impacts map[string]int16

func (d Document) impacts() impacts {
	wordCounts := map[string]int{}
	for _, name := range d.Names {
		for _, word := range words(name) {
			wordCounts[word] += nameWeight
		}
	}
	for _, word := range words(d.Text) {
		wordCounts[word]++
	}
	termCounts, length := map[string]int{}, 0
	for word, count := range wordCounts {
		for _, term := range termsOf(word, true) {
			termCounts[term] += count
			length += count
		}
	}
	damping := saturation * (1 - lengthEffect + lengthEffect*roundedLength(length)/typicalLength)
	found := make(impacts, len(termCounts))
	for term, count := range termCounts {
		found[term] = int16(math.Ceil(impactScale * float64(count) * (saturation + 1) / (float64(count) + damping)))
	}
	for _, name := range d.Tags {
		for term := tagTerm(name); term != ""; term = term[:max(0, strings.LastIndex(term, "/"))] {
			found[term] = 0
		}
	}
	return found
}

// tagTerm is no word's term. A record with a/b is also filed under a.
func tagTerm(name string) string {
	return "#" + strings.TrimRight(fold.Case(strings.TrimLeft(strings.TrimSpace(name), "# ")), "/")
}

// roundedLength moves in steps of about a fifth, so that most edits leave the other words' impacts alone.
func roundedLength(terms int) float64 {
	const stepsPerDoubling = 4
	return math.Exp2(math.Round(math.Log2(float64(terms+1))*stepsPerDoubling) / stepsPerDoubling)
}

// columns are in the index's order, so that a write walks the btree once.
func (m impacts) columns() (terms []string, values []int16) {
	terms, values = slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m)), make([]int16, len(m))
	slices.Sort(terms)
	for i, term := range terms {
		values[i] = m[term]
	}
	return terms, values
}
