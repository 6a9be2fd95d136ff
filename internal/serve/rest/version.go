package rest

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/argument"
)

// A proxy that compresses replies makes their tags weak.
var entityTag = regexp.MustCompile(`^(?:W/)?"?(\d+)"?$`)

// addIfMatch turns a write's If-Match into its argument if_version.
func addIfMatch(values argument.Values, r *http.Request, operation *op.Operation) error {
	sent := r.Header.Get("If-Match")
	if sent == "" || sent == "*" || !operation.Writes {
		return nil
	}
	tag := entityTag.FindStringSubmatch(sent)
	switch {
	case operation.Input.Fields["if_version"] == nil:
		return fault.New(model.ErrorCodeInvalidArgument, "%s cannot check If-Match. Leave the header out.", operation.ID)
	case tag == nil:
		return fault.New(model.ErrorCodeInvalidArgument, `If-Match must be one ETag from Beryl, such as "3".`)
	case values["if_version"] != nil && fmt.Sprint(values["if_version"]) != tag[1]:
		return fault.Invalid("if_version", "differs from If-Match. Send one or the other.")
	}
	values["if_version"] = tag[1]
	return nil
}

// describe puts in a reply's headers the version of its record and the change that the call made.
func describe(header http.Header, result op.Result) {
	if result.Version > 0 {
		header.Set("ETag", strconv.Quote(strconv.Itoa(result.Version)))
	}
	if result.ChangeID != nil {
		header.Set("Beryl-Change-Id", result.ChangeID.String())
	}
}
