package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/gen/tool"
	"beryl/internal/argument"
	"beryl/internal/fault"
	"beryl/internal/op"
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
		caller := callerOf(ctx)
		output, err := service.Invoke(ctx, caller, binding.Operation, func() (argument.Values, error) {
			return argument.Decode(request.Params.Arguments)
		})
		if err != nil {
			// No structured content: clients would hold it against the output schema.
			return &sdk.CallToolResult{IsError: true, Content: asText(encode(fault.Explain(ctx, err)))}, nil
		}
		result := envelope(binding.Key, output, time.Now().In(caller.Zone))
		return &sdk.CallToolResult{Content: asText(result), StructuredContent: result}, nil
	}
}

// envelope is wott's {success, <key>, timestamp}. With no key, the output's own fields stand in the middle.
func envelope(key string, output any, now time.Time) json.RawMessage {
	if key != "" {
		output = map[string]any{key: output}
	}
	object := encode(output)
	const withMilliseconds = "2006-01-02T15:04:05.000Z07:00"
	return fmt.Appendf(nil, `{"success":true,%s,"timestamp":%q}`, object[1:len(object)-1], now.Format(withMilliseconds))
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
