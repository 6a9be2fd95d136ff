package op

import (
	"context"
	"errors"
	"net"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/pageurl"
	"beryl/internal/base/parallel"
	"beryl/internal/base/throttle"
	"beryl/internal/op/argument"
	"beryl/internal/op/meaning"
	"beryl/internal/postgres"
)

// Service runs operations on a database.
type Service struct {
	database *postgres.Database
	calls    *throttle.Buckets[uuid.UUID]
	options  Options
	// The calls that a token makes at once share these two round trips.
	lookups   parallel.Batches[struct{}, []db.FindTokenRow]
	sightings parallel.Batches[Sightings, struct{}]
}

// Options are a Service's settings.
type Options struct {
	// CallsPerMinute is each token's rate limit. Zero lifts it.
	CallsPerMinute int
	// Locate returns a record's URL.
	Locate func(model.Kind, uuid.UUID) string
	// Addresses spells the URLs of public pages.
	Addresses pageurl.Book
	// Resolver looks up the proofs of custom domains. Nil is the system's.
	Resolver *net.Resolver
	// Meaning is nil if search goes by words alone.
	Meaning *meaning.Index
}

// NewService makes a Service.
func NewService(database *postgres.Database, options Options) *Service {
	return &Service{database: database, calls: throttle.New[uuid.UUID](options.CallsPerMinute), options: options}
}

// Privileged runs single queries outside any call and outside row-level security. What they find is never shown.
func (s *Service) Privileged() *db.Queries { return db.New(s.database) }

// Admitted is a call that may run. Only Admit makes one.
type Admitted struct {
	// Values are the arguments, tidied and valid.
	Values    argument.Values
	padded    bool
	caller    *Caller
	operation *Operation
}

// Admit checks that the caller may use an operation. Only then are the arguments read and checked,
// so a caller who is refused costs nothing more.
func Admit(caller *Caller, operation *Operation, read func() (argument.Values, error)) (Admitted, error) {
	if err := caller.Check(operation); err != nil {
		return Admitted{}, err
	}
	sent, err := read()
	if err != nil {
		return Admitted{}, err
	}
	values, err := operation.Input.Clean(sent)
	return Admitted{values, operation.Input.HasPadding(sent), caller, operation}, err
}

// AdmitInput is Admit for the command line, which has its arguments in their Go type.
func AdmitInput(caller *Caller, operation *Operation, input any) (Admitted, error) {
	return Admit(caller, operation, func() (argument.Values, error) { return argument.Of(input) })
}

// Result is what a call answers.
type Result struct {
	Reply any
	// ChangeID names the change that it made, if any.
	ChangeID *uuid.UUID
	// Version is that of the record in the reply, or zero.
	Version int
	// Shown is what a read has shown, if that is yet to be given to Remember.
	Shown Sightings
}

// Input returns the arguments in the type that the operation's function takes.
func (a Admitted) Input() (any, error) { return a.operation.handler.bind(a.Values) }

// Invoke is Admit and then Run, for a transport that adds nothing to the input.
func (s *Service) Invoke(ctx context.Context, caller *Caller, operation *Operation, read func() (argument.Values, error)) (Result, error) {
	admitted, err := Admit(caller, operation, read)
	if err != nil {
		return Result{}, err
	}
	input, err := admitted.Input()
	if err != nil {
		return Result{}, err
	}
	return s.Run(ctx, admitted, input)
}

// Run carries out a call, all or nothing. input is its values as a Go type.
func (s *Service) Run(ctx context.Context, admitted Admitted, input any) (result Result, err error) {
	const attempts = 3
	caller, operation := admitted.caller, admitted.operation
	defer func() {
		if cause := recover(); cause != nil {
			result, err = Result{}, fault.Panicked(cause)
		}
	}()
	if operation.NeedsLogin {
		return s.runForLogin(ctx, admitted, input)
	}
	var (
		shown        Sightings
		onlyGlimpses bool
	)
	work := func(call *Call) (err error) {
		defer func() { shown, onlyGlimpses = call.sightings, call.showsOnlyGlimpses }()
		call.Padded = admitted.padded
		if operation.Writes && caller.IdempotencyKey != "" {
			result, err = call.once(ctx, input, func() (Result, error) { return call.handle(ctx, input) })
		} else {
			result, err = call.handle(ctx, input)
		}
		return err
	}
	err = s.transact(ctx, caller, operation, work)
	for attempt := 1; attempt < attempts && isDeadlock(err); attempt++ {
		err = s.transact(ctx, caller, operation, work)
	}
	switch {
	case err != nil:
		s.Remember(ctx, caller, shown.quotedBy(err), true)
		return Result{}, err
	case operation.Writes:
	case caller.Brief:
		result.Shown = shown
	default:
		s.Remember(ctx, caller, shown, onlyGlimpses)
	}
	if operation.VersionOf != nil {
		result.Version = operation.VersionOf(result.Reply)
	}
	if operation.Present != nil {
		result.Reply = operation.Present(caller, result.Reply)
	}
	return result, nil
}

// handle runs the feature's function, and stores what that recorded.
func (c *Call) handle(ctx context.Context, input any) (Result, error) {
	output, err := c.operation.handler.run(ctx, c, input)
	if err != nil || !c.operation.Writes {
		return Result{Reply: output}, err
	}
	if err := c.finish(ctx); err != nil {
		return Result{}, err
	}
	if err := c.sightings.save(ctx, c.DB, c.Caller, true); err != nil {
		return Result{}, err
	}
	warning, err := c.warning(ctx)
	if err != nil {
		return Result{}, err
	} else if warning != "" && c.operation.Warn != nil {
		output = c.operation.Warn(output, warning)
	}
	if !c.HasChanged() {
		return Result{Reply: output}, nil
	}
	return Result{Reply: output, ChangeID: &c.ChangeID}, c.SaveHistory(ctx)
}

// transact runs work under row-level security.
func (s *Service) transact(ctx context.Context, caller *Caller, operation *Operation, work func(*Call) error) error {
	asCaller := func(tx *postgres.Pipeline) error {
		call := &Call{Caller: caller, service: s, operation: operation, tx: tx, role: s.database.RestrictedRole}
		call.DB, call.Privileged = db.New(asRole{call, call.role}), db.New(asRole{call, noRole})
		if operation.Writes {
			call.ChangeID, call.Now = NewID(), time.Now().Truncate(time.Microsecond) // as PostgreSQL keeps it
		}
		err := call.DB.ActAs(ctx, db.ActAsParams{Role: call.role, WorkspaceID: caller.WorkspaceID, UserID: caller.UserID, ProjectIDs: caller.Projects})
		if err != nil {
			return err
		}
		return work(call)
	}
	return s.database.InLane(ctx, postgres.Lane{Workspace: caller.WorkspaceID, Writes: operation.Writes}, func() error {
		return s.database.Transact(ctx, operation.Mode, asCaller)
	})
}

func isDeadlock(err error) bool {
	const deadlockDetected = "40P01"
	server, ok := errors.AsType[*pgconn.PgError](err)
	return ok && server.Code == deadlockDetected
}

// Invoke is Service.Invoke with the operation's types. The caller must be able to read the reply.
func (t Typed[In, Out]) Invoke(ctx context.Context, service *Service, caller *Caller, input In) (out Out, err error) {
	result, err := service.Invoke(ctx, caller, t.Operation, func() (argument.Values, error) { return argument.Of(input) })
	if err == nil {
		out = result.Reply.(Out)
	}
	return out, err
}
