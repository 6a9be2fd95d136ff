package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// load is one kind of request, and the baseline's load that it is held against.
type load struct {
	name, against string
	// next makes the nth request, and expect is a text that its reply must hold.
	next   func(n int) request
	expect string
	token  string
}

type request struct {
	method, url string
	body        any
}

// result gathers a load's rounds.
type result struct {
	load
	sent    atomic.Int64
	took    []time.Duration
	elapsed time.Duration
}

// run has each connection send its next request as soon as the last is answered.
func (r *result) run(ctx context.Context, connections int, duration time.Duration) error {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections, DisableCompression: true}}
	defer client.CloseIdleConnections()
	group, ctx := errgroup.WithContext(ctx)
	took, start := make([][]time.Duration, connections), time.Now()
	for i := range connections {
		group.Go(func() error {
			var reply bytes.Buffer
			for time.Since(start) < duration {
				next := r.next(int(r.sent.Add(1)))
				asked := time.Now()
				if _, err := send(ctx, client, r.token, next, &reply); err != nil {
					return err
				} else if !bytes.Contains(reply.Bytes(), []byte(r.expect)) {
					return fmt.Errorf("the reply lacks %s: %.300s", r.expect, &reply)
				}
				took[i] = append(took[i], time.Since(asked))
			}
			return nil
		})
	}
	err := group.Wait()
	r.took, r.elapsed = append(r.took, slices.Concat(took...)...), r.elapsed+time.Since(start)
	return err
}

func send(ctx context.Context, client *http.Client, token string, asked request, reply *bytes.Buffer) (_ http.Header, err error) {
	body, isBytes := asked.body.([]byte)
	if asked.body != nil && !isBytes {
		if body, err = json.Marshal(asked.body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, asked.method, asked.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply.Reset()
	if _, err = reply.ReadFrom(response.Body); err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s: %.300s", response.Status, reply)
	}
	return response.Header, err
}

func (r *result) rate() float64 { return float64(len(r.took)) / r.elapsed.Seconds() }

// percentile is in milliseconds.
func (r *result) percentile(p int) float64 {
	slices.Sort(r.took)
	return r.took[len(r.took)*p/100].Seconds() * 1000
}
