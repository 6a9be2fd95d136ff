package mcp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"beryl/gen/model"
	"beryl/gen/tool"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/serve/httpx"
)

// listings are the entries of tools/list by name. They stay raw, which keeps their properties in the spec's order.
var listings = sync.OnceValues(func() (map[string]jsontext.Value, error) {
	var (
		entries []jsontext.Value
		named   []struct {
			Name string `json:"name"`
		}
	)
	err := cmp.Or(json.Unmarshal(tool.List, &entries), json.Unmarshal(tool.List, &named))
	byName := map[string]jsontext.Value{}
	for i, entry := range entries {
		byName[named[i].Name] = entry
	}
	return byName, err
})

func (r request) mayUse(operation *op.Operation) bool { return r.caller.Check(operation) == nil }

func (r request) listTools(context.Context) ([]byte, error) {
	all, err := listings()
	var usable []jsontext.Value
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if r.mayUse(tool.ByName[name].Operation) {
			usable = append(usable, all[name])
		}
	}
	return uncached(object{"tools": usable}), err
}

// callTool answers a refusal as a result that is marked isError, unless a scope is missing.
func (r request) callTool(ctx context.Context) ([]byte, error) {
	binding, exists := tool.ByName[r.Params.Name]
	if !exists {
		return nil, refusal(jsonrpc.CodeInvalidParams, "There is no tool %s. tools/list has them all.", fault.Excerpt(r.Params.Name))
	}
	observe.Of(ctx).Name = "mcp " + r.Params.Name
	r.caller.Brief = true
	reply, picture, err := r.runTool(ctx, binding)
	if fault.Is(err, model.ErrorCodeInsufficientScope) {
		return nil, err
	} else if err != nil { // no structured content: clients would hold it against the output schema
		return append(asContent(fitRefusal(fault.Explain(ctx, err)), nil), `,"isError":true}`...), nil
	}
	return append(append(append(asContent(reply, picture), `,"structuredContent":`...), reply...), '}'), nil
}

// asContent begins a result whose content is some JSON as text, and any picture.
func asContent(text []byte, picture *model.Picture) []byte {
	result := append(make([]byte, 0, 128+5*len(text)/2), `{"content":[{"type":"text","text":`...)
	result, _ = jsontext.AppendQuote(result, text) // it is valid UTF-8, being JSON
	if picture != nil {
		result = fmt.Appendf(result, `},{"type":"image","mimeType":%q,"data":"%s"`, picture.ContentType, picture.Base64)
	}
	return append(result, "}]"...)
}

func fitRefusal(refused model.Error) []byte {
	if cut := fit(httpx.Encode(refused), room, allCuts); cut.omitted != "" {
		refused.Message += " " + cut.omitted
	}
	return fit(httpx.Encode(refused), room, allCuts).reply
}

// runTool returns wott's envelope, {success, <key>, timestamp}. With no key, the reply's own fields stand in the middle.
func (r request) runTool(ctx context.Context, binding tool.Binding) (_ []byte, picture *model.Picture, _ error) {
	values, unreadable := argument.Decode(r.Params.Arguments)
	var result op.Result
	cut, err := fitPage(binding.Operation, values, func() (_ []byte, err error) {
		result, err = r.service.Invoke(ctx, r.caller, binding.Operation, func() (argument.Values, error) { return values, unreadable })
		reply := result.Reply
		if fetched, isFetched := reply.(model.Fetched); isFetched {
			picture = fetched.Picture
		} else if binding.Key != "" {
			reply = object{binding.Key: reply}
		}
		if binding.Closed || err != nil {
			return httpx.Encode(reply), err
		}
		return lean(httpx.Encode(reply), binding.Omit), nil
	})
	if err != nil {
		return nil, nil, err
	}
	r.service.Remember(ctx, r.caller, result.Shown, cut.omitted != "")
	envelope := append(append(make([]byte, 0, 256+len(cut.reply)), `{"success":true,`...), cut.reply[1:len(cut.reply)-1]...)
	if binding.AddsChangeID && result.ChangeID != nil {
		envelope = fmt.Appendf(envelope, `,"change_id":%q`, result.ChangeID)
	}
	if !binding.Closed && cut.omitted != "" {
		envelope = fmt.Appendf(envelope, `,"omitted":%s`, httpx.Encode(cut.omitted))
	}
	const withMilliseconds = "2006-01-02T15:04:05.000Z07:00"
	return fmt.Appendf(envelope, `,"timestamp":%q}`, time.Now().In(r.caller.Zone).Format(withMilliseconds)), picture, nil
}
