package oauthgrant

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// Request is a client's request for access.
type Request struct {
	Client Client
	// Redirect is nil unless it is known to be the client's own. Only then may a refusal be sent there.
	Redirect *url.URL
	// Scopes are those of Beryl's that it asks for, or else the usual ones.
	Scopes []model.Scope

	redirectURI, state, challenge, resource, issuer string
}

// A challenge is a SHA-256 in base64url.
var challengePattern = regexp.MustCompile(`^[A-Za-z0-9_-]{43}$`)

// Read checks the query of an authorization request.
func (s *Service) Read(ctx context.Context, query url.Values) (request Request, err error) {
	if err := cmp.Or(s.CheckSecure(), checkSingle(query, "client_id", "redirect_uri")); err != nil {
		return request, err
	}
	if request.Client, err = s.client(ctx, query.Get("client_id")); err != nil {
		return request, err
	}
	if request.redirectURI = query.Get("redirect_uri"); request.redirectURI == "" && len(request.Client.RedirectURIs) == 1 {
		request.redirectURI = request.Client.RedirectURIs[0]
	}
	if usable := request.Client.redirectsTo(request.redirectURI); !usable && request.Client.IsUnfetched {
		return request, Refuse(InvalidClient, "The client's metadata document could not be fetched, so it can return only to its own site or to this computer.")
	} else if !usable {
		return request, Refuse(InvalidRequest, "The address that the client asks to return to is not one that it has registered.")
	}
	request.Redirect, _ = url.Parse(request.redirectURI) // it has been checked
	request.state, request.challenge, request.issuer = query.Get("state"), query.Get("code_challenge"), s.Issuer.String()

	// Clients add scopes of their own, such as offline_access, which are passed over.
	asked := strings.Fields(query.Get("scope"))
	request.Scopes = slices.DeleteFunc(slices.Clone(model.Scopes), func(scope model.Scope) bool { return !slices.Contains(asked, string(scope)) })
	if len(request.Scopes) == 0 {
		request.Scopes = op.UsualScopes
	}
	switch err := checkSingle(query, "response_type", "state", "scope", "code_challenge", "code_challenge_method"); {
	case err != nil:
		return request, err
	case slices.ContainsFunc(asked, isMistyped):
		return request, Refuse("invalid_scope", "A scope is misspelt. Beryl's are %v.", model.Scopes)
	case query.Get("response_type") == "":
		return request, Refuse(InvalidRequest, "response_type is required.")
	case query.Get("response_type") != "code":
		return request, Refuse("unsupported_response_type", "response_type must be code.")
	case query.Get("code_challenge_method") != "S256" || !challengePattern.MatchString(request.challenge):
		return request, Refuse(InvalidRequest, "PKCE is required: send code_challenge, and S256 as code_challenge_method.")
	}
	request.resource, err = s.resource(query, s.Resources[0])
	return request, err
}

func isMistyped(scope string) bool {
	verb, _, _ := strings.Cut(scope, ":")
	return !slices.Contains(model.Scopes, model.Scope(scope)) && verb != scope && slices.Contains([]string{"read", "write", "publish"}, verb)
}

// ErrDenied is the answer when the person says no.
var ErrDenied = Refuse("access_denied", "The person did not allow it.")

// Refused is the address that tells the client of a refusal.
func (r Request) Refused(refusal *Error) string {
	return r.answer(url.Values{"error": {refusal.Code}, "error_description": {refusal.Description}})
}

func (r Request) answer(parameters url.Values) string {
	parameters.Set("iss", r.issuer)
	if r.state != "" {
		parameters.Set("state", r.state)
	}
	address := *r.Redirect
	address.RawQuery = strings.TrimPrefix(address.RawQuery+"&"+parameters.Encode(), "&")
	return address.String()
}

// Consent is how far a person lets a client reach.
type Consent struct {
	Workspace uuid.UUID
	Projects  []uuid.UUID
	Scopes    []model.Scope
	// Renews is true if it starts from a grant that the client has.
	Renews bool
	// Replaces is true if that grant is to end once the client has the new one.
	Replaces bool
}

// Suggest returns what the consent page starts with. A client that comes back for more keeps its
// workspace and projects, so that a further scope does not widen those too.
func (s *Service) Suggest(ctx context.Context, request Request, to *op.Caller) (Consent, error) {
	consent := Consent{Workspace: to.WorkspaceID}
	earlier, err := db.New(s.Database).GetLatestGrant(ctx, request.Client.ID, to.UserID)
	if errors.Is(err, pgx.ErrNoRows) {
		err = nil
	} else if err == nil {
		consent = Consent{Workspace: *earlier.WorkspaceID, Projects: earlier.ProjectIDs, Renews: true}
	}
	for _, scope := range op.UsualScopes {
		if slices.Contains(request.Scopes, scope) || slices.Contains(earlier.Scopes, string(scope)) {
			consent.Scopes = append(consent.Scopes, scope)
		}
	}
	return consent, err
}

// Allow returns the address that hands the client its code.
func (s *Service) Allow(ctx context.Context, request Request, by *op.Caller, consent Consent) (address string, err error) {
	code := secret.New()
	err = op.Administer(ctx, s.Database, "consent", func(admin *op.Admin) error {
		token, err := account.DraftToken(ctx, admin, account.TokenRequest{
			Email: by.Email, Name: request.Client.Name, Scopes: consent.Scopes, Workspace: &consent.Workspace, Projects: consent.Projects,
		})
		if err != nil {
			return err
		}
		if err := admin.DB.KeepClient(ctx, request.Client.ID); err != nil {
			return err
		}
		var replaced *uuid.UUID
		if earlier, err := admin.DB.GetLatestGrant(ctx, request.Client.ID, by.UserID); err == nil && consent.Replaces {
			replaced = &earlier.ID
		} else if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		return admin.DB.CreateCode(ctx, db.CreateCodeParams{
			SecretHash: secret.Hash(code), ClientID: request.Client.ID, ClientName: token.Name, RedirectUri: request.redirectURI,
			Challenge: request.challenge, Resource: request.resource, ExpiresAt: time.Now().Add(codeLifetime),
			UserID: token.UserID, WorkspaceID: consent.Workspace, ProjectIDs: token.ProjectIDs, Scopes: token.Scopes, Replaces: replaced,
		})
	})
	return request.answer(url.Values{"code": {code}}), err
}
