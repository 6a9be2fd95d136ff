package embedding

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"beryl/internal/op/meaning"
	"beryl/internal/rules/encoder"
)

// Remote is a model behind an embeddings endpoint in OpenAI's form. The operator names it, and all text is sent there.
type Remote struct{ URL, Model, Key string }

// Source implements meaning.Source.
func (r Remote) Source(context.Context, func(string)) (meaning.Model, error) { return r, nil }

// Name implements meaning.Model.
func (r Remote) Name() string { return "remote " + r.Model }

// Reads implements meaning.Model. Such a model may know any language.
func (Remote) Reads(text string) bool { return strings.TrimSpace(text) != "" }

// Knows implements meaning.Model.
func (Remote) Knows(string) bool { return false }

// Embed implements meaning.Model.
func (r Remote) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	const atOnce = 16
	for some := range slices.Chunk(texts, atOnce) {
		more, err := r.ask(ctx, some)
		if err != nil {
			return nil, fmt.Errorf("ask for embeddings: %w", err)
		}
		vectors = append(vectors, more...)
	}
	return vectors, nil
}

func (r Remote) ask(ctx context.Context, texts []string) ([][]float32, error) {
	const patience, largest = time.Minute, 16 << 20
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	asked, _ := json.Marshal(map[string]any{"model": r.Model, "input": texts}) // they are texts
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(strings.TrimSuffix(r.URL, "/"), "/embeddings")+"/embeddings", bytes.NewReader(asked))
	if err != nil {
		return nil, err
	}
	if request.Header.Set("Content-Type", "application/json"); r.Key != "" {
		request.Header.Set("Authorization", "Bearer "+r.Key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct {
		Data []struct {
			Index     int
			Embedding []float32
		}
	}
	if slices.Contains([]int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}, response.StatusCode) {
		return nil, fmt.Errorf("%w: %s", meaning.ErrRefused, response.Status)
	} else if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	} else if err := json.NewDecoder(io.LimitReader(response.Body, largest)).Decode(&reply); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for _, each := range reply.Data {
		if each.Index >= 0 && each.Index < len(vectors) {
			vectors[each.Index] = encoder.Normalise(each.Embedding)
		}
	}
	if slices.ContainsFunc(vectors, func(vector []float32) bool { return len(vector) == 0 || len(vector) != len(vectors[0]) }) {
		return nil, errors.New("the reply lacks a vector for each text")
	}
	return vectors, nil
}
