package view

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"beryl/gen/model"
	"beryl/internal/rules/dates"
)

// refusals are what a person is told in the place of a message that is written for an assistant.
var refusals = map[model.ErrorCode]string{
	model.ErrorCodeUnauthorized:        "Your login has ended. What you typed is still here.",
	model.ErrorCodeUnknownWorkspace:    "You are no longer in this workspace.",
	model.ErrorCodeWorkspaceRequired:   "Choose a workspace first, under the name at the top of the menu.",
	model.ErrorCodeInsufficientScope:   "You may not do that here.",
	model.ErrorCodeVersionConflict:     "Somebody has changed this meanwhile. Copy what you typed, and reload the page.",
	model.ErrorCodeStillLinked:         "Other public pages link to this one, and those links would break.",
	model.ErrorCodeReadOnly:            "Its project is archived or disabled. The project's owner can make it active in its settings.",
	model.ErrorCodeBrokenLinks:         "Some links would not work for visitors.",
	model.ErrorCodeConfirmRequired:     "That would reach further than it seems. Reload the page to see how.",
	model.ErrorCodeNoMatch:             "That text has been changed meanwhile.",
	model.ErrorCodeNotRunning:          "This routine is no longer running.",
	model.ErrorCodeIdempotencyConflict: "This has been sent already.",
	model.ErrorCodeMethodNotAllowed:    "This page is out of date. Reload it.",
	model.ErrorCodeRateLimited:         "That was too much at once. Wait a moment, and try again.",
}

// confirmations are the arguments that get past a refusal.
var confirmations = map[model.ErrorCode]string{model.ErrorCodeStillLinked: "confirm_takedown", model.ErrorCodeBrokenLinks: "confirm"}

// Explain words a refusal for a person.
func Explain(refusal model.Error) string {
	field := text(refusal.Field)
	why, _, _ := strings.Cut(refusal.Message, ". ")
	switch isInvalid := refusal.Error == model.ErrorCodeInvalidArgument; {
	case refusal.Error == model.ErrorCodeRateLimited && strings.Contains(why, "password"):
	case refusals[refusal.Error] != "":
		return refusals[refusal.Error]
	case refusal.Error == model.ErrorCodeNotFound && field != "":
		return "This is not here. It may be in the trash, or in a project that you are not in."
	case isInvalid && field == "repeat":
		return plain("That "+why) + " Try “every monday at 9:30” or “every 2 weeks when done”."
	case isInvalid && field == "apply_to":
		return "Only this one has moved. To move the others, change the repeat itself."
	case isInvalid && field == "scheduled_at" && strings.Contains(why, "clocks skip"):
		return "The clocks skip that time. Choose another."
	case isInvalid && field == "scheduled_at":
		return fmt.Sprintf("Choose a day for that time, in a year from %d to %d.", dates.FirstYear, dates.LastYear)
	}
	if rest, startsWithField := strings.CutPrefix(refusal.Message, field+" "); startsWithField {
		return plain(placeName(field) + " " + rest)
	}
	return plain(refusal.Message)
}

var (
	// A part in quotes and an email are a user's own words.
	ownWords  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|“[^”]*”|\S+@\S+`)
	snakeCase = regexp.MustCompile(`\b[a-z]+(?:_[a-z0-9]+)+\b`)
	apiWords  = regexp.MustCompile(`[a-z]_[a-z]|\b(?:X-[A-Z]|ids?\b|null\b|cursor|argument|clear:|remove:|confirm\b|REST|ISO 8601|RRULE|UUID|If-Match|Idempotency|base64|(?:read|write|publish):)|[{}]`)
	listItem  = regexp.MustCompile(`^(\w+?)s?\[(\d+)\]\.?`)
	forPeople = strings.NewReplacer("Send ", "Use ")
)

// plain gives arguments the names that the app has for them, and leaves out the clauses that only an assistant could follow.
func plain(message string) string {
	const standIn = "\x00"
	own := ownWords.FindAllString(message, -1)
	var kept []string
	for sentence := range strings.SplitSeq(ownWords.ReplaceAllString(message, standIn), ". ") {
		sentence = snakeCase.ReplaceAllStringFunc(sentence, func(name string) string {
			if label, isKnown := fieldNames[name]; isKnown {
				return "the " + label
			}
			return name
		})
		var clauses []string
		for i, clause := range strings.Split(strings.TrimSuffix(sentence, "."), ", or ") {
			isKept := !apiWords.MatchString(clause) && len(clauses) == i
			parts := strings.Split(forPeople.Replace(clause), standIn)
			for j := range len(parts) - 1 {
				parts[j], own = parts[j]+own[0], own[1:]
			}
			if isKept {
				clauses = append(clauses, strings.Join(parts, ""))
			}
		}
		if sentence = strings.Join(clauses, ", or "); sentence == "" {
			continue
		} else if first, _, _ := strings.Cut(sentence, " "); !strings.Contains(first, "@") {
			sentence = capitalise(sentence)
		}
		kept = append(kept, strings.TrimSuffix(sentence, ".")+".")
	}
	return cmp.Or(strings.Join(kept, " "), "Beryl could not take that as it is.")
}

// fieldNames are what the app calls the arguments whose own names it does not use.
var fieldNames = map[string]string{
	"scheduled_at": "day and time", "due_on": "deadline", "slug": "address", "body": "text", "host": "host name", "duration_minutes": "length", "min_minutes": "shortest length",
	"expires_at": "time to go offline", "expires_in_days": "expiry", "project_id": "project", "project_name": "name", "parent_id": "parent", "page_id": "note", "domain_id": "domain",
	"finish_by": "time to finish by", "usual_reminder": "lead time", "summary_at": "summary's time", "global_query": "lines before every block", "timezone": "time zone", "scopes": "list of what it may do",
}

func fieldName(argument string) string {
	return cmp.Or(fieldNames[argument], strings.NewReplacer("_id", "", "_at", "", "_", " ", ".", " ").Replace(argument))
}

// placeName spells steps[4].title as "In step 5, the title".
func placeName(field string) string {
	item := listItem.FindStringSubmatch(field)
	if item == nil {
		return "The " + fieldName(field)
	}
	index, _ := strconv.Atoi(item[2]) // it is digits
	if item[0] == field {
		return fmt.Sprint(item[1], " ", index+1)
	}
	return fmt.Sprintf("In %s %d, the %s", item[1], index+1, fieldName(field[len(item[0]):]))
}
