// Package server puts Beryl's HTTP surface together.
package server

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/hostname"
	"beryl/internal/base/observe"
	"beryl/internal/base/pageurl"
	"beryl/internal/feature/agenda"
	"beryl/internal/feature/publicread"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/op"
	"beryl/internal/op/meaning"
	"beryl/internal/postgres"
	"beryl/internal/record/feed"
	"beryl/internal/serve/httpx"
	"beryl/internal/serve/mcp"
	"beryl/internal/serve/oauth"
	"beryl/internal/serve/outbound"
	"beryl/internal/serve/rest"
	"beryl/internal/serve/site"
	"beryl/internal/serve/skill"
	"beryl/internal/serve/web"
)

// Options are a server's settings.
type Options struct {
	// BaseURL is the address that clients use.
	BaseURL *url.URL
	// AllowedHosts are further names that Beryl answers to, and Port is the one that it listens on.
	AllowedHosts []string
	Port         string
	// CallsPerMinute is each token's rate limit. Zero lifts it.
	CallsPerMinute int
	// Resolver looks up the proofs of custom domains. Nil is the system's.
	Resolver *net.Resolver
	// Network fetches clients' metadata documents. Nil is the system's.
	Network *outbound.Network
	// TrustedProxies are those whose forwarded headers count.
	TrustedProxies []netip.Prefix
	// Patience is how long a client may take over each 64 KiB. Zero is 15 seconds.
	Patience time.Duration
	// Meaning is nil if search goes by words alone.
	Meaning *meaning.Index
}

// New returns the handler of every path.
func New(database *postgres.Database, options Options) http.Handler {
	addresses := pageurl.Book{Base: options.BaseURL}
	service := op.NewService(database, op.Options{
		CallsPerMinute: options.CallsPerMinute, Addresses: addresses, Resolver: options.Resolver, Meaning: options.Meaning,
		Locate: func(kind model.Kind, id uuid.UUID) string { return addresses.Origin("") + web.PathOf(kind, id) },
	})
	public := publicread.New(database, addresses)
	pages := site.New(public, addresses)

	origin, hosts := options.BaseURL.String(), hostname.Hosts{Base: options.BaseURL, Allowed: options.AllowedHosts, Port: options.Port}
	grants := &oauthgrant.Service{
		Database: database, Issuer: options.BaseURL, Hosts: hosts, Resources: []string{origin + mcp.Path, origin},
		Describe: oauth.NewDocuments(*cmp.Or(options.Network, new(outbound.System()))).Describe,
	}
	// api is for programs, whose OAuth resource has a path.
	api := func(resource string, handler http.Handler) http.Handler {
		return guard(hosts, httpx.Protected(func(host string) string { return hosts.OriginOf(host) + oauth.ResourceMetadataPath + resource }, handler))
	}
	tools, watcher := mcp.New(service), feed.NewWatcher(service)
	app := ownHostOnly(hosts, web.New(web.Options{
		Database: database, Service: service, Watcher: watcher, Grants: grants, Site: pages, BaseURL: options.BaseURL,
	}))

	routes := http.NewServeMux()
	routes.Handle("/", app)
	routes.Handle("/{$}", pageOrMCP(app, api("", tools)))
	routes.Handle(mcp.Path, api(mcp.Path, tools))
	routes.Handle(mcp.Path+"/{$}", api(mcp.Path, tools))
	routes.Handle(rest.Prefix+"/", api("", rest.New(service, watcher, func(r *http.Request) (*op.Caller, error) {
		return httpx.Authenticate(service, r, rest.Prefix)
	})))
	for path, endpoint := range oauth.Routes(grants) {
		routes.Handle(path, ownHostOnly(hosts, endpoint))
	}
	routes.HandleFunc("GET "+skill.Path, downloadSkill)
	routes.Handle("GET /tls/ask", ownHostOnly(hosts, mayCertify(options.BaseURL, public)))
	routes.Handle("GET "+agenda.CalendarPrefix+"{secret}", ownHostOnly(hosts, calendarFeed(service)))
	routes.Handle(pageurl.Prefix, ownHostOnly(hosts, pages.On("")))
	routes.Handle("/robots.txt", ownHostOnly(hosts, pages.On("")))
	routes.HandleFunc("GET "+alivePath, isAlive)
	routes.Handle("GET /readyz", isReady(database))
	handler := inert(behind(options.TrustedProxies, byHost(hosts, public, pages, named(routes))))
	return watched(cmp.Or(options.Patience, 15*time.Second), survivePanic(handler))
}

// pageOrMCP lets the base URL itself be given to a client.
func pageOrMCP(page, tools http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reads := r.Method == http.MethodGet || r.Method == http.MethodHead; reads && !strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
			page.ServeHTTP(w, r)
		} else {
			tools.ServeHTTP(w, r)
		}
	})
}

func downloadSkill(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/zip")
	_ = skill.WriteZip(w) // fails only if the client has left
}

// byHost gives a custom domain its own pages and nothing else of Beryl.
func byHost(hosts hostname.Hosts, public *publicread.Service, pages *site.Site, others http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler := others
		if host := hostname.Of(r.Host); !hosts.AnswersTo(r.Host) {
			isCustom, err := public.IsCustomDomain(r.Context(), host)
			if err != nil && r.URL.Path != alivePath { // a probe may call Beryl by any name
				httpx.WriteError(w, r, err)
				return
			} else if isCustom {
				handler, observe.Of(r.Context()).Name = pages.On(host), "custom domain"
			}
		}
		handler.ServeHTTP(w, r)
	})
}
