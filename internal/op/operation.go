// Package op is the pipeline that every call goes through:
//
//	Authenticate  the token, its workspace and its rate limit
//	Admit         the scope and role, then the arguments
//	Run           one transaction as the caller: the feature's function, then its history
//
// Transports call those three in order. Features see only a Call.
package op

import (
	"context"
	"encoding/json"
	"fmt"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/op/argument"
	"beryl/internal/postgres"
)

// Operation is one entry of spec/openapi.yaml. gen/operation holds them all.
type Operation struct {
	ID string

	Method, Path string
	// A REST request's body holds JSON, or raw bytes up to a limit, or nothing.
	JSONBody bool
	Upload   *limit.Limit

	Scopes         []model.Scope
	AnyScope       bool       // one of Scopes is enough
	Role           model.Role // the least that the caller must be where the record lives
	WholeWorkspace bool       // not for a token that is narrowed to projects
	Writes         bool
	// Mode is how its transaction begins.
	Mode postgres.Mode

	Input   *argument.Schema
	Handler Handler
	// Present makes the caller's reply from the handler's output. Nil means the output itself.
	Present func(caller *Caller, output any) any
	// VersionOf and Warn are set if the output has a version, and a warning.
	VersionOf func(output any) int
	Warn      func(output any, warning string) any
}

// Handler is a feature's function with its types hidden.
type Handler struct {
	bind   func(argument.Values) (any, error)
	run    func(context.Context, *Call, any) (any, error)
	decode func(output []byte) (any, error)
}

// Handle wraps a feature's function.
func Handle[In, Out any](feature func(context.Context, *Call, In) (Out, error)) Handler {
	return Handler{
		bind: func(values argument.Values) (any, error) {
			return argument.Bind[In](values)
		},
		run: func(ctx context.Context, call *Call, input any) (any, error) {
			return feature(ctx, call, input.(In))
		},
		decode: func(encoded []byte) (any, error) {
			var output Out
			err := json.Unmarshal(encoded, &output)
			return output, err
		},
	}
}

// ReceiptWithout presents a write's output as a mere receipt to a caller who lacks the scope to read it.
func ReceiptWithout[Out any](scope model.Scope, receiptOf func(Out) model.Receipt) func(*Caller, any) any {
	return func(caller *Caller, output any) any {
		if caller.Holds(scope) {
			return output
		}
		receipt := receiptOf(output.(Out))
		receipt.Withheld = fmt.Sprintf("The call succeeded. The record is left out because this token lacks %s.", scope)
		return receipt
	}
}

// Narrow returns an operation as a tool has it: with fewer arguments, or a smaller reply.
// A view takes the place of a receipt, so a write's view must show no stored text.
func (o Operation) Narrow(input *argument.Schema, present func(*Caller, any) any) *Operation {
	o.Input, o.Present = input, present
	return &o
}
