package oauth

import (
	"cmp"
	"net/http"
	"net/url"

	"beryl/internal/identity/oauthgrant"
	"beryl/internal/serve/httpx"
)

func (s server) token(r *http.Request, body []byte) (any, error) {
	client, form, err := readRequest(r, body)
	if err != nil {
		return nil, err
	}
	var tokens oauthgrant.Tokens
	err = s.limits.within(r, client, func() (err error) {
		tokens, err = s.Trade(r.Context(), client, form)
		return err
	})
	return tokens, err
}

// revoke is RFC 7009.
func (s server) revoke(r *http.Request, body []byte) (any, error) {
	client, form, err := readRequest(r, body)
	if err != nil {
		return nil, err
	}
	return struct{}{}, s.limits.within(r, client, func() error { return s.Revoke(r.Context(), client, form.Get("token")) })
}

func readRequest(r *http.Request, body []byte) (oauthgrant.Credentials, url.Values, error) {
	form, err := httpx.ReadForm(string(body))
	inForm := oauthgrant.Credentials{ID: form.Get("client_id"), Secret: form.Get("client_secret")}
	id, secret, inHeader := r.BasicAuth()
	if err != nil || !inHeader {
		return inForm, form, err
	}
	header, err := httpx.ReadForm("id=" + id + "&secret=" + secret) // both are form-encoded
	client := oauthgrant.Credentials{ID: header.Get("id"), Secret: header.Get("secret")}
	if err == nil && (inForm.Secret != "" || cmp.Or(inForm.ID, client.ID) != client.ID) {
		err = oauthgrant.Refuse(oauthgrant.InvalidRequest, "Send the client's credentials in one way only.")
	}
	return client, form, err
}
