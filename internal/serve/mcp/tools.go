package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/model"
	"beryl/gen/tool"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/argument"
)

func addTools(server *sdk.Server, service *op.Service) {
	// The schemas stay raw, which keeps their properties in the spec's order.
	var listed []struct {
		sdk.Tool
		InputSchema  json.RawMessage `json:"inputSchema"`
		OutputSchema json.RawMessage `json:"outputSchema"`
	}
	if err := json.Unmarshal(tool.List, &listed); err != nil {
		panic(err)
	}
	for _, entry := range listed {
		entry.Tool.InputSchema, entry.Tool.OutputSchema = entry.InputSchema, entry.OutputSchema
		server.AddTool(&entry.Tool, callTool(service, tool.ByName[entry.Name]))
	}
}

func callTool(service *op.Service, binding tool.Binding) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		result, isError, lacksScope := runTool(ctx, service, *callerOf(ctx), binding, request.Params.Arguments)
		if lacksScope != nil {
			exchangeOf(ctx).lacksScope.Store(lacksScope)
		}
		if isError { // no structured content: clients would hold it against the output schema
			return &sdk.CallToolResult{IsError: true, Content: asText(result)}, nil
		}
		return &sdk.CallToolResult{Content: asText(result), StructuredContent: result}, nil
	}
}

// runTool returns a tool's reply or its refusal. The contract wants a missing scope refused by HTTP status instead.
func runTool(ctx context.Context, service *op.Service, caller op.Caller, binding tool.Binding, arguments []byte) (result json.RawMessage, isError bool, lacksScope *fault.Error) {
	caller.Brief = true
	result, err := answer(ctx, service, &caller, binding, arguments)
	if err == nil {
		return result, false, nil
	}
	reply := fault.Explain(ctx, err)
	if reply.Error == model.ErrorCodeInsufficientScope {
		lacksScope = &fault.Error{Reply: reply}
	}
	if cut := fit(encode(reply), room, allCuts); cut.omitted != "" {
		reply.Message += " " + cut.omitted
	}
	return fit(encode(reply), room, allCuts).reply, true, lacksScope
}

// answer runs a tool and returns wott's envelope, {success, <key>, timestamp}. With no key, the
// reply's own fields stand in the middle.
func answer(ctx context.Context, service *op.Service, caller *op.Caller, binding tool.Binding, arguments []byte) (json.RawMessage, error) {
	values, unreadable := argument.Decode(arguments)
	var result op.Result
	cut, err := fitPage(binding.Operation, values, func() (_ json.RawMessage, err error) {
		result, err = service.Invoke(ctx, caller, binding.Operation, func() (argument.Values, error) { return values, unreadable })
		if binding.Key != "" {
			return encode(map[string]any{binding.Key: result.Reply}), err
		}
		return encode(result.Reply), err
	})
	if err != nil {
		return nil, err
	}
	service.Remember(ctx, caller, result.Shown, cut.omitted != "")
	envelope := fmt.Appendf(nil, `{"success":true,%s`, cut.reply[1:len(cut.reply)-1])
	if binding.AddsChangeID && result.ChangeID != nil {
		envelope = fmt.Appendf(envelope, `,"change_id":%q`, result.ChangeID)
	}
	if !binding.Closed && cut.omitted != "" {
		envelope = fmt.Appendf(envelope, `,"omitted":%s`, encode(cut.omitted))
	}
	const withMilliseconds = "2006-01-02T15:04:05.000Z07:00"
	return fmt.Appendf(envelope, `,"timestamp":%q}`, time.Now().In(caller.Zone).Format(withMilliseconds)), nil
}

func asText(text []byte) []sdk.Content { return []sdk.Content{&sdk.TextContent{Text: string(text)}} }

// encode leaves <, > and & as they are, since a model reads the result as text.
func encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // every reply is a generated type
	}
	return bytes.TrimSpace(out.Bytes())
}
