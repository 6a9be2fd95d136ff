package view

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
)

func TestATaskFromYesterdayStartsAtMidnight(t *testing.T) {
	line := timelineOf(model.Agenda{Date: "2031-01-02", Scheduled: []model.Task{{ScheduledAt: new("2031-01-01T23:00:00+02:00"), DurationMinutes: new(150)}}})
	assert.Equal(t, []int{0, 0, 90}, []int{line.firstHour, line.blocks[0].start, line.blocks[0].length})
}
