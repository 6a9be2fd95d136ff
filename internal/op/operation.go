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
	// Status is that of a REST reply that is no error.
	Status int
	// Upload is the limit on a REST request's body, if that holds raw bytes.
	Upload *limit.Limit

	Scopes         []model.Scope
	AnyScope       bool       // one of Scopes is enough
	Role           model.Role // the least that the caller must be where the record lives
	WholeWorkspace bool       // not for a token that is narrowed to projects
	Writes         bool
	// NeedsLogin is true of what only a person in a browser may do. WorkspaceRole may go with it.
	NeedsLogin    bool
	WorkspaceRole model.Role
	// Mode is how its transaction begins.
	Mode postgres.Mode

	Input   *argument.Schema
	handler handler
	// Present makes the caller's reply from the handler's output. Nil means the output itself.
	Present func(caller *Caller, output any) any
	// VersionOf and Warn are set if the output has a version, and a warning.
	VersionOf func(output any) int
	Warn      func(output any, warning string) any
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

// Typed is an operation with the types of its function.
type Typed[In, Out any] struct{ *Operation }

// handler is an operation's function with its types hidden.
type handler struct {
	bind        func(argument.Values) (any, error)
	run         func(context.Context, *Call, any) (any, error)
	runForLogin func(context.Context, *LoginCall, any) (any, error)
	decode      func(output []byte) (any, error)
}

// Define gives an operation its function.
func Define[In, Out any](function func(context.Context, *Call, In) (Out, error), operation Operation) Typed[In, Out] {
	operation.handler = handler{
		bind: bindAs[In],
		run:  func(ctx context.Context, call *Call, input any) (any, error) { return function(ctx, call, input.(In)) },
		decode: func(encoded []byte) (any, error) {
			var output Out
			err := json.Unmarshal(encoded, &output)
			return output, err
		},
	}
	return Typed[In, Out]{&operation}
}

// DefineForLogin is Define for an operation that needs a login.
func DefineForLogin[In, Out any](function func(context.Context, *LoginCall, In) (Out, error), operation Operation) Typed[In, Out] {
	operation.NeedsLogin, operation.handler = true, handler{
		bind: bindAs[In],
		runForLogin: func(ctx context.Context, call *LoginCall, input any) (any, error) {
			return function(ctx, call, input.(In))
		},
	}
	return Typed[In, Out]{&operation}
}

func bindAs[In any](values argument.Values) (any, error) { return argument.Bind[In](values) }
