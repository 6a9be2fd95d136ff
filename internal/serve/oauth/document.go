package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"beryl/internal/identity/oauthgrant"
	"beryl/internal/serve/outbound"
)

const (
	largestDocument = 16 << 10
	documentTimeout = 5 * time.Second
	cachedDocuments = 500
	// A document is kept for as long as its headers say, up to longestCache, or else for usualCache.
	usualCache, longestCache = 5 * time.Minute, time.Hour
)

// Documents fetches the metadata of clients whose id is a URL.
type Documents struct {
	client *http.Client
	cache  *lru.Cache[string, cachedClient]
}

type cachedClient struct {
	oauthgrant.Client
	until time.Time
}

// NewDocuments reaches only public addresses, through a network.
func NewDocuments(network outbound.Network) *Documents {
	cache, _ := lru.New[string, cachedClient](cachedDocuments) // fails only for a size below 1
	return &Documents{cache: cache, client: network.Client(documentTimeout)}
}

// Describe returns the client that a document describes.
func (d *Documents) Describe(ctx context.Context, id string) (oauthgrant.Client, error) {
	if cached, found := d.cache.Get(id); found && time.Now().Before(cached.until) {
		return cached.Client, nil
	}
	if !isDocumentURL(id) {
		return oauthgrant.Client{}, unusable("its address must have a path, and no fragment, user or dot segment")
	}
	body, header, err := d.fetch(ctx, id)
	var client oauthgrant.Client
	lasts := freshness(header)
	if errors.Is(err, errUnreachable) && ctx.Err() == nil {
		client, err = unfetched(id)
		lasts = time.Minute // so that answering the consent page does not wait for it again
	} else if err == nil {
		client, err = readDocument(id, body)
	}
	if err == nil {
		d.cache.Add(id, cachedClient{client, time.Now().Add(lasts)})
	}
	return client, err
}

func unusable(format string, args ...any) error {
	return oauthgrant.Refuse(oauthgrant.InvalidClient, "The client's metadata document cannot be used: "+format+".", args...)
}

func isDocumentURL(id string) bool {
	const longest = 2000
	address, err := url.Parse(id)
	return err == nil && len(id) <= longest && address.User == nil && !strings.Contains(id, "#") && address.Path != "" &&
		!slices.ContainsFunc(strings.Split(address.Path, "/"), func(segment string) bool { return segment == "." || segment == ".." })
}

var errUnreachable = errors.New("the document could not be fetched")

// fetch gives one reason for every failure to connect, so that it tells nothing of a private network.
func (d *Documents) fetch(ctx context.Context, id string) ([]byte, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, id, nil)
	if err != nil {
		return nil, nil, errUnreachable
	}
	request.Header.Set("Accept", "application/json")
	response, err := d.client.Do(request)
	if err != nil {
		return nil, nil, errUnreachable
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, largestDocument+1))
	switch {
	case cannotFetch(response.StatusCode):
		return nil, nil, errUnreachable
	case response.StatusCode != http.StatusOK:
		return nil, nil, unusable("its server answered %d", response.StatusCode)
	case err != nil:
		return nil, nil, errUnreachable
	case len(body) > largestDocument:
		return nil, nil, unusable("it is larger than %d KiB", largestDocument>>10)
	default:
		return body, response.Header, nil
	}
}

func readDocument(id string, body []byte) (oauthgrant.Client, error) {
	document := struct {
		ID           string   `json:"client_id"`
		Name         string   `json:"client_name"`
		RedirectURIs []string `json:"redirect_uris"`
		Secret       *string  `json:"client_secret"`
		Method       string   `json:"token_endpoint_auth_method"`
		Methods      []string `json:"token_endpoint_auth_methods_supported"`
	}{Method: noSecret}
	switch {
	case json.Unmarshal(body, &document) != nil || document.Name == "":
		return oauthgrant.Client{}, unusable("it is not JSON with a client_name")
	case document.ID != id:
		return oauthgrant.Client{}, unusable("its client_id is not its own address")
	case document.Secret != nil || strings.HasPrefix(document.Method, "client_secret") || document.Method != noSecret && !slices.Contains(document.Methods, noSecret):
		return oauthgrant.Client{}, unusable("it must allow the authentication method none")
	}
	client := oauthgrant.Client{ID: id, Name: document.Name, RedirectURIs: document.RedirectURIs}
	err := client.Tidy()
	return client, err
}

var maxAge = regexp.MustCompile(`\bmax-age=(\d{1,9})`)

func freshness(header http.Header) time.Duration {
	control := strings.ToLower(strings.Join(header.Values("Cache-Control"), ","))
	if strings.Contains(control, "no-store") || strings.Contains(control, "no-cache") {
		return 0
	} else if found := maxAge.FindStringSubmatch(control); found != nil {
		seconds, _ := strconv.Atoi(found[1])
		return min(time.Duration(seconds)*time.Second, longestCache)
	}
	return usualCache
}
