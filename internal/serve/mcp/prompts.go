package mcp

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beryl/internal/base/fault"
	"beryl/internal/op/argument"
	"beryl/internal/rules/dates"
	"beryl/internal/serve/httpx"
)

const planDay = `Help me plan %[1]s.

1. Call agenda with the date %[1]s, and tasks_list with the status inbox.
2. Tell me briefly what is fixed, what is due or overdue, and what clashes.
3. Propose times for the few tasks that matter most, with gaps between them, and a later day for what does not fit.
4. Once I agree, apply it with one tasks_batch, and add the plan to that day's note with notes_daily.`

const reviewWeek = `Take me through a review of the week from %[2]s to %[1]s.

1. Gather what I finished (tasks_list with completed_since %[2]s), the notes that changed (notes_list with updated_since %[2]s), what is overdue, my inbox, and the seven days after %[1]s (tasks_list with from and to).
2. Sum up what moved and what is stuck, by project.
3. Go through the overdue and inbox tasks with me, proposing for each a day, or that it be dropped.
4. Once I agree, apply it with tasks_batch, and save the summary as a note titled "Weekly review %[1]s".`

const dateArgument = "date"

// prompt has a text that takes a day, and the first of the seven days that end on it.
type prompt struct{ name, title, description, text string }

var prompts = []prompt{
	{"plan_day", "Plan a day", "Go through a day's tasks, and give the ones that matter a time.", planDay},
	{"weekly_review", "Weekly review", "Look back on the seven days that end on a date, and clear what is overdue.", reviewWeek},
}

func (request) listPrompts(context.Context) ([]byte, error) {
	listed, arguments := []sdk.Prompt{}, []*sdk.PromptArgument{{Name: dateArgument, Description: "YYYY-MM-DD; today if left out"}}
	for _, each := range prompts {
		listed = append(listed, sdk.Prompt{Name: each.name, Title: each.title, Description: each.description, Arguments: arguments})
	}
	return uncached(object{"prompts": listed}), nil
}

func (r request) getPrompt(context.Context) ([]byte, error) {
	at := slices.IndexFunc(prompts, func(each prompt) bool { return each.name == r.Params.Name })
	if at < 0 {
		return nil, refusal(jsonrpc.CodeInvalidParams, "There is no prompt %s. prompts/list has them all.", fault.Excerpt(r.Params.Name))
	}
	arguments, err := argument.Decode(r.Params.Arguments)
	day := new(dates.DayOf(time.Now(), r.caller.Zone))
	if sent := arguments[dateArgument]; sent != nil && sent != "" {
		day = dates.Day(fmt.Sprint(sent))
	}
	if day == nil || err != nil {
		return nil, refusal(jsonrpc.CodeInvalidParams, "date must be YYYY-MM-DD, or left out for today.")
	}
	filled := fmt.Sprintf(prompts[at].text, day.Format(time.DateOnly), day.AddDate(0, 0, -6).Format(time.DateOnly))
	return httpx.Encode(object{
		"description": prompts[at].description, "messages": []sdk.PromptMessage{{Role: "user", Content: &sdk.TextContent{Text: filled}}},
	}), nil
}
