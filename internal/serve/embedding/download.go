package embedding

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"beryl/internal/op/meaning"
	"beryl/internal/rules/encoder"
)

// The default model. docs/search.md has the trial that chose it.
const modelName, modelRevision = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

var modelDigests = map[string]string{
	encoder.ConfigFile:     "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
	encoder.VocabularyFile: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
	encoder.WeightsFile:    "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
}

// Default is the source of the default model, which it keeps in the user's cache folder. HF_ENDPOINT names a mirror, as for the hub's own clients.
func Default(ctx context.Context, tell func(string)) (meaning.Model, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("%w; set XDG_CACHE_HOME, or name a model's folder with --semantic-model", err)
	}
	hub := cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co")
	return Downloaded(hub, filepath.Join(cache, "beryl", path.Base(modelName)))(ctx, tell)
}

// Downloaded is the source of the default model in a folder. It fetches from a hub each file that is missing or damaged there.
func Downloaded(hub, folder string) meaning.Source {
	return func(ctx context.Context, tell func(string)) (meaning.Model, error) {
		for _, name := range slices.Sorted(maps.Keys(modelDigests)) {
			if digest, _ := digestOf(filepath.Join(folder, name)); digest == modelDigests[name] {
				continue
			}
			address := strings.Join([]string{strings.TrimSuffix(hub, "/"), modelName, "resolve", modelRevision, name}, "/")
			slog.InfoContext(ctx, "downloading the model for search by meaning", "from", address, "to", folder)
			if err := download(ctx, address, folder, name, tell); err != nil {
				return nil, fmt.Errorf("download %s: %w", address, err)
			}
		}
		return InFolder(folder)(ctx, tell)
	}
}

// download gives the file its name only once it is whole and has the right digest.
func download(ctx context.Context, address, folder, name string, tell func(string)) error {
	const patience, largest = time.Hour, 200 << 20
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err = cmp.Or(err, os.MkdirAll(folder, 0o700)); err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	partial, err := os.CreateTemp(folder, name+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	digest := sha256.New()
	_, err = io.Copy(io.MultiWriter(partial, digest, &progress{tell: tell}), io.LimitReader(response.Body, largest))
	if err = cmp.Or(err, partial.Close()); err != nil {
		return err
	} else if hex.EncodeToString(digest.Sum(nil)) != modelDigests[name] {
		return errors.New("it has another checksum than the one that Beryl expects")
	}
	return os.Rename(partial.Name(), filepath.Join(folder, name))
}

type progress struct {
	bytes int
	tell  func(string)
}

func (p *progress) Write(chunk []byte) (int, error) {
	p.bytes += len(chunk)
	p.tell(fmt.Sprintf("The model for search by meaning is being downloaded: %d of 91 MB.", p.bytes/1e6))
	return len(chunk), nil
}
