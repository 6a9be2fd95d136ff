// Package fault is Beryl's one error shape. It knows no transport.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"beryl/gen/limit"
	"beryl/gen/model"
)

// Error is a refusal or a failure, in words that are safe to show the caller.
type Error struct {
	Reply model.Error
}

func (e *Error) Error() string { return e.Reply.Message }

// New makes an error whose message should say what to do next.
func New(code model.ErrorCode, format string, args ...any) *Error {
	return &Error{model.Error{Error: code, Message: fmt.Sprintf(format, args...)}}
}

// IsRefusal tells an Error from any other outcome.
func IsRefusal(err error) bool {
	_, is := errors.AsType[*Error](err)
	return is
}

// Is reports whether an outcome is an Error with a code.
func Is(err error, code model.ErrorCode) bool {
	refusal, refused := errors.AsType[*Error](err)
	return refused && refusal.Reply.Error == code
}

// At names the argument at fault.
func (e *Error) At(field string) *Error {
	if field != "" {
		e.Reply.Field = &field
	}
	return e
}

// Within says which item of a list the error is about.
func (e *Error) Within(item string) *Error {
	if e.Reply.Field == nil {
		e.Reply.Message = item + ": " + e.Reply.Message
		return e.At(item)
	}
	rest, named := strings.CutPrefix(e.Reply.Message, *e.Reply.Field)
	if !named {
		rest = ": " + rest
	}
	e.Reply.Message = item + "." + *e.Reply.Field + rest
	return e.At(item + "." + *e.Reply.Field)
}

// InItem is Within for any outcome of work on a list's item.
func InItem(err error, list string, index int) error {
	if refusal, refused := errors.AsType[*Error](err); refused {
		return refusal.Within(fmt.Sprintf("%s[%d]", list, index))
	}
	return err
}

// Invalid refuses an argument. The message goes on from the argument's name.
func Invalid(field, format string, args ...any) *Error {
	return New(model.ErrorCodeInvalidArgument, "%s %s", field, fmt.Sprintf(format, args...)).At(field)
}

// Refusal is for a request that names no argument. The message is a phrase, as a command line shows it.
// A hint that is wrapped around it shows only there.
func Refusal(format string, args ...any) error {
	return New(model.ErrorCodeInvalidArgument, format, args...)
}

// Obstacle is why a step of an undo or an import cannot be taken.
func Obstacle(reason string) *Error { return New(model.ErrorCodeVersionConflict, "%s", reason) }

// AnyKind stands for a kind in messages about an id that may be of any.
const AnyKind model.Kind = "record"

// NotFound is the answer both for a record that does not exist and for one that the caller may not see.
func NotFound(field string, kind model.Kind) *Error {
	source := "a list or a search"
	switch kind {
	case model.KindChange:
		source = "changes_list, or a write's change_id"
	case model.KindNote, model.KindTask, model.KindRoutine, model.KindFile:
		source += "; trash_list has what was deleted"
	default:
	}
	return New(model.ErrorCodeNotFound, "%s names no %s that you can see. Use an id from %s.", field, kind, source).At(field)
}

// IfMissing turns a query's lack of a row into NotFound, and leaves any other outcome as it is.
func IfMissing(err error, field string, kind model.Kind) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return NotFound(field, kind)
	}
	return err
}

// Over refuses what passes a limit. field may be empty.
func Over(field string, passed limit.Limit, remedy string) *Error {
	code := model.ErrorCodeLimitExceeded
	if passed.Unit == "bytes" {
		code = model.ErrorCodeTooLarge
	}
	refusal := New(code, "%s can have at most %s. %s", passed.Of, passed.Amount, remedy).At(field)
	if field != "" {
		refusal.Reply.Message = field + " is past a limit. " + refusal.Reply.Message
	}
	refusal.Reply.Limit = &passed.Max
	return refusal
}

// Shorten keeps a name or a value that the caller made up from swelling a message.
func Shorten(text string) string { return fmt.Sprintf("%.60s", text) }

// Excerpt is Shorten in quotes.
func Excerpt(value string) string { return strconv.Quote(Shorten(value)) }
