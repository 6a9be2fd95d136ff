package main

import (
	"beryl/internal/op/meaning"
	"beryl/internal/serve/embedding"
)

type semantics struct {
	Semantic      string `enum:"on,off" default:"on" help:"Search by meaning: on or off. On downloads a model of 91 MB once."`
	SemanticModel string `placeholder:"DIR|NAME" help:"A model's folder, in place of that download; with --semantic-url, a model's name."`
	SemanticURL   string `placeholder:"URL" help:"An OpenAI-compatible API, such as http://127.0.0.1:11434/v1, which is sent all text to embed."`
	SemanticKey   string `placeholder:"KEY" help:"That API's key."`
}

// modelSource is nil if search goes by words alone.
func (s semantics) modelSource() meaning.Source {
	switch {
	case s.Semantic == "off":
		return nil
	case s.SemanticURL != "":
		return embedding.Remote{URL: s.SemanticURL, Model: s.SemanticModel, Key: s.SemanticKey}.Source
	case s.SemanticModel != "":
		return embedding.InFolder(s.SemanticModel)
	default:
		return embedding.Default
	}
}
