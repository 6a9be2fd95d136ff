package view

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/secret"
)

var deviceIcons = map[secret.Purpose]string{secret.API: "bot", secret.Login: "monitor", secret.Feed: "calendar"}

// describe says when a device was last used and, for a token, how far it reaches.
func describe(ctx context.Context, device model.Device, isToken bool) string {
	facts := []string{"Never used"}
	if device.UsedAt != nil {
		facts[0] = "Last used: " + moment(ctx, *device.UsedAt)
	}
	if !isToken {
		return facts[0]
	}
	for _, verb := range []string{"read", "write", "publish"} {
		var families []string
		for _, scope := range device.Scopes {
			if family, has := strings.CutPrefix(string(scope), verb+":"); has {
				families = append(families, family)
			}
		}
		if len(families) == 4 {
			families = []string{"everything"}
		}
		if families != nil {
			facts = append(facts, capitalise(verb)+" "+strings.Join(families, ", "))
		}
	}
	facts = append(facts, "In "+reachOf(ctx, device))
	if device.ExpiresAt != nil && device.ExpiresAt.Before(frame(ctx).Now) {
		facts = append(facts, "Expired")
	} else if device.ExpiresAt != nil {
		facts = append(facts, "Expires: "+moment(ctx, *device.ExpiresAt))
	}
	return strings.Join(facts, " · ")
}

func reachOf(ctx context.Context, device model.Device) string {
	if device.WorkspaceID == nil {
		return "all your workspaces"
	}
	var names []string
	for _, own := range me(ctx).Memberships {
		if own.ProjectID != nil && slices.Contains(device.Projects, *own.ProjectID) ||
			own.ProjectID == nil && device.Projects == nil && own.WorkspaceID == *device.WorkspaceID {
			names = append(names, own.Name)
		}
	}
	if names == nil {
		return "a place that you have left"
	}
	return strings.Join(names, ", ")
}

type client struct{ name, where, configuration string }

// clientsOf spells one token for each of the common clients. Neither argument can hold a quote.
func clientsOf(endpoint, token string) []client {
	inJSON := func(key string, server values) string {
		server["url"], server["headers"] = endpoint, values{"Authorization": "Bearer " + token}
		encoded, _ := json.MarshalIndent(values{key: values{"beryl": server}}, "", "  ")
		return string(encoded)
	}
	return []client{
		{"Claude Code", "in a terminal", fmt.Sprintf("claude mcp add --transport http beryl %s --header 'Authorization: Bearer %s'", endpoint, token)},
		{"Cursor", "~/.cursor/mcp.json", inJSON("mcpServers", values{})},
		{"VS Code", "mcp.json", inJSON("servers", values{"type": "http"})},
		{"Codex", "~/.codex/config.toml", fmt.Sprintf("[mcp_servers.beryl]\nurl = %q\nhttp_headers = { Authorization = %q }", endpoint, "Bearer "+token)},
	}
}

// deviceName tells a device from others of its name by when it was connected.
func deviceName(ctx context.Context, device model.Device, among []model.Device) string {
	if !slices.ContainsFunc(among, func(other model.Device) bool { return other.Name == device.Name && other.ID != device.ID }) {
		return device.Name
	}
	return device.Name + ", since " + device.CreatedAt.In(me(ctx).Zone).Format("2 Jan 2006 15:04:05")
}
