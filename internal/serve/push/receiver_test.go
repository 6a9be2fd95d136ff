package push

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"io"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/internal/apptest"
	"beryl/internal/serve/outbound"
)

// network reaches one address on loopback, whatever it is asked for. Names under .internal look private, and all others public.
func network(receiver string) outbound.Network {
	return outbound.Network{
		LookUp: func(_ context.Context, _, host string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr(map[bool]string{true: "10.0.0.1", false: "93.184.216.34"}[strings.HasSuffix(host, ".internal")])}, nil
		},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, receiver)
		},
		TLS: &tls.Config{InsecureSkipVerify: true},
	}
}

// receiver is a push service with a browser behind it, and an ntfy.
type receiver struct {
	*httptest.Server
	t       testing.TB
	private *ecdh.PrivateKey
	auth    []byte
	got     chan message
	// answer, if set, takes the place of accepting a request.
	answer atomic.Pointer[http.HandlerFunc]
}

func newReceiver(t testing.TB) *receiver {
	r := &receiver{t: t, auth: []byte(rand.Text()[:16]), got: make(chan message, 100)}
	r.private, _ = ecdh.P256().GenerateKey(rand.Reader)
	r.Server = httptest.NewTLSServer(r)
	t.Cleanup(r.Close)
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, sent *http.Request) {
	body, _ := io.ReadAll(sent.Body)
	said := message{Tag: sent.Header.Get("X-Sequence-Id"), Path: sent.Header.Get("Click")}
	if said.Title, said.Body, _ = strings.Cut(string(body), "\n"); sent.Host == "push.example.org" {
		r.checkVAPID(sent.Header.Get("Authorization"))
		assert.NoError(r.t, json.Unmarshal(r.decrypt(body), &said))
	}
	answer := r.answer.Swap(nil)
	if r.got <- said; answer != nil {
		(*answer)(w, sent)
	}
}

var base64URL = base64.RawURLEncoding

// checkVAPID follows RFC 8292.
func (r *receiver) checkVAPID(header string) {
	token, key, _ := strings.Cut(strings.TrimPrefix(header, "vapid t="), ", k=")
	assert.Equal(r.t, apptest.Query[string](r.t, `SELECT push_public FROM served`), key)
	parts := strings.Split(token, ".")
	point, _ := base64URL.DecodeString(key)
	claims, _ := base64URL.DecodeString(parts[1])
	signature, _ := base64URL.DecodeString(parts[2])
	public, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	assert.NoError(r.t, err)
	signed := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	assert.True(r.t, ecdsa.Verify(public, signed[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])))
	assert.Regexp(r.t, `"aud":"https://push.example.org".*"sub":"https://example.org"`, string(claims))
}

// decrypt follows RFC 8291 and RFC 8188.
func (r *receiver) decrypt(body []byte) []byte {
	salt, senders, sealed := body[:16], body[21:86], body[86:]
	public, _ := ecdh.P256().NewPublicKey(senders)
	shared, _ := r.private.ECDH(public)
	material, _ := hkdf.Key(sha256.New, shared, r.auth, "WebPush: info\x00"+string(r.private.PublicKey().Bytes())+string(senders), 32)
	key, _ := hkdf.Key(sha256.New, material, salt, "Content-Encoding: aes128gcm\x00", 16)
	nonce, _ := hkdf.Key(sha256.New, material, salt, "Content-Encoding: nonce\x00", 12)
	block, _ := aes.NewCipher(key)
	sealer, _ := cipher.NewGCM(block)
	plain, err := sealer.Open(nil, nonce, sealed, nil)
	assert.NoError(r.t, err)
	return bytes.TrimSuffix(bytes.TrimRight(plain, "\x00"), []byte{2})
}

func (r *receiver) next() message {
	select {
	case said := <-r.got:
		return said
	case <-time.After(time.Minute):
		r.t.Fatal("nothing was delivered")
		return message{}
	}
}
