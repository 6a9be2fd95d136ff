// Package embedding has the sources of models for search by meaning: a folder, a download and an API.
package embedding

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"beryl/internal/op/meaning"
	"beryl/internal/rules/encoder"
)

// local is a model that runs in this process.
type local struct {
	*encoder.Encoder
	name string
}

// InFolder is the source of a model whose files are on disk.
func InFolder(folder string) meaning.Source {
	return func(context.Context, func(string)) (meaning.Model, error) {
		digest, err := digestOf(filepath.Join(folder, encoder.WeightsFile))
		if err != nil {
			return nil, err
		}
		loaded, err := encoder.Load(folder)
		if err != nil {
			return nil, fmt.Errorf("load the model in %s: %w", folder, err)
		}
		return local{loaded, digest[:16]}, nil
	}
}

func digestOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return hex.EncodeToString(digest.Sum(nil)), err
}

func (l local) Name() string { return l.name }

func (l local) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	vectors = make([][]float32, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		vectors[i], err = l.Encode(texts[i])
		err = cmp.Or(err, ctx.Err())
		runtime.Gosched() // for any request that waits
	}
	return vectors, err
}

// Reads is true if over a third of the words are common ones. Those of nonsense and of other languages come in many pieces.
func (l local) Reads(text string) bool {
	common, all := 0, 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if all++; l.Knows(word) {
			common++
		}
	}
	return 3*common > all
}

func (l local) Knows(word string) bool {
	return l.Pieces(word) == 1 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.In(r, unicode.Latin, unicode.Mn) })
}
