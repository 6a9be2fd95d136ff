package encoder

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
)

// The files of a model.
const (
	ConfigFile     = "config.json"
	VocabularyFile = "vocab.txt"
	WeightsFile    = "model.safetensors"
)

// Load reads a model's folder. The encoder keeps one file open for as long as it is in use.
func Load(folder string) (*Encoder, error) {
	var config struct {
		Type       string  `json:"model_type"`
		Activation string  `json:"hidden_act"`
		Width      int     `json:"hidden_size"`
		Wide       int     `json:"intermediate_size"`
		Heads      int     `json:"num_attention_heads"`
		Layers     int     `json:"num_hidden_layers"`
		Epsilon    float64 `json:"layer_norm_eps"`
	}
	text, err := os.ReadFile(filepath.Join(folder, ConfigFile))
	if err = cmp.Or(err, json.Unmarshal(text, &config)); err != nil {
		return nil, err
	}
	if config.Type != "bert" || config.Activation != "gelu" || min(config.Heads, config.Layers, config.Width, config.Wide) < 1 ||
		config.Width%(config.Heads*tileColumns) != 0 || config.Width/config.Heads > mostTokens || config.Wide%tileColumns != 0 {
		return nil, errors.New("it is not a BERT model of a shape that Beryl runs")
	}
	e := &Encoder{width: config.Width, heads: config.Heads}
	if e.vocabulary, err = readVocabulary(filepath.Join(folder, VocabularyFile)); err != nil {
		return nil, err
	}
	w, err := openWeights(filepath.Join(folder, WeightsFile))
	if err != nil {
		return nil, err
	}
	normOf := func(name string) layerNorm {
		return layerNorm{w.numbers(name+".LayerNorm.weight", e.width), w.numbers(name+".LayerNorm.bias", e.width), config.Epsilon}
	}
	linearOf := func(name string, depth, columns int) (l linear) {
		l.take(w.numbers(name+".weight", depth*columns), depth, columns, 1, depth)
		l.bias = w.numbers(name+".bias", columns)
		return l
	}
	e.words, e.firstNorm = w.find("embeddings.word_embeddings.weight", e.size*e.width), normOf("embeddings")
	e.positions, e.textType = w.numbers("embeddings.position_embeddings.weight", mostTokens*e.width), w.numbers("embeddings.token_type_embeddings.weight", e.width)
	for i := 0; i < config.Layers && w.err == nil; i++ {
		name := fmt.Sprintf("encoder.layer.%d.", i)
		square := func(part string) linear { return linearOf(name+"attention."+part, e.width, e.width) }
		e.layers = append(e.layers, layer{
			query: square("self.query"), key: square("self.key"), value: square("self.value"), attended: square("output.dense"),
			widen: linearOf(name+"intermediate.dense", e.width, config.Wide), narrow: linearOf(name+"output.dense", config.Wide, e.width),
			afterAttention: normOf(name + "attention.output"), afterAll: normOf(name + "output"),
		})
	}
	e.scratch.New = e.newScratch
	return e, w.err
}

// weights is a file in the safetensors format: the length of a JSON table of contents, that table, and the numbers.
type weights struct {
	file    *os.File
	start   int64
	tensors map[string]struct {
		Type    string   `json:"dtype"`
		Offsets [2]int64 `json:"data_offsets"`
	}
	// err is the first failure.
	err error
}

func openWeights(path string) (w *weights, err error) {
	w = &weights{}
	if w.file, err = os.Open(path); err != nil {
		return nil, err
	}
	var length int64
	if err := binary.Read(w.file, binary.LittleEndian, &length); err != nil {
		return nil, err
	}
	w.start = int64(binary.Size(length)) + length
	return w, json.NewDecoder(io.LimitReader(w.file, length)).Decode(&w.tensors)
}

const numberSize = 4

type tensor struct{ *io.SectionReader }

// find returns a tensor that has at least so many numbers.
func (w *weights) find(name string, least int) tensor {
	found := w.tensors[name]
	size := found.Offsets[1] - found.Offsets[0]
	if found.Type != "F32" || size < int64(least*numberSize) {
		w.err = cmp.Or(w.err, fmt.Errorf("%s lacks %s in 32-bit numbers", WeightsFile, name))
	}
	return tensor{io.NewSectionReader(w.file, w.start+found.Offsets[0], size)}
}

func (w *weights) numbers(name string, count int) []float32 {
	numbers := make([]float32, count)
	err := w.find(name, count).read(numbers, 0)
	w.err = cmp.Or(w.err, err)
	return numbers
}

func (t tensor) read(into []float32, from int) error {
	stored := make([]byte, len(into)*numberSize)
	_, err := t.ReadAt(stored, int64(from*numberSize))
	for i := range into {
		into[i] = math.Float32frombits(binary.LittleEndian.Uint32(stored[i*numberSize:]))
	}
	return err
}
