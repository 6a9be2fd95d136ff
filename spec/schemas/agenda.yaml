$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Agenda:
    description: A day's open tasks, its note and the routines that are running.
    type: object
    required: [now, timezone, date, weekday, overdue, due, scheduled, clashes, daily_note, runs]
    properties:
      now: {$ref: "common.yaml#/$defs/Time"}
      timezone: {type: string}
      date: {$ref: "common.yaml#/$defs/Day"}
      weekday: {type: string}
      notice: {type: string, description: "What is left out, for want of a scope or because there is too much."}
      overdue: {type: array, items: {$ref: "task.yaml#/$defs/Task"}, description: "Due or scheduled before the day, by priority."}
      due: {type: array, items: {$ref: "task.yaml#/$defs/Task"}, description: "Due on the day, by priority."}
      scheduled: {type: array, items: {$ref: "task.yaml#/$defs/Task"}, description: "By time, and then those for all day."}
      clashes: {type: array, items: {$ref: "#/$defs/Clash"}}
      daily_note: {$ref: "#/$defs/DailyNote", x-nullable: true}
      runs: {type: array, items: {$ref: "routine.yaml#/$defs/Run"}, description: Those that are running now.}

  Clash:
    description: Two scheduled tasks that overlap.
    type: object
    required: [task_ids, titles, from, to]
    properties:
      task_ids: {type: array, items: {$ref: "common.yaml#/$defs/TaskID"}}
      titles: {type: array, items: {type: string}}
      from: {$ref: "common.yaml#/$defs/Time"}
      to: {$ref: "common.yaml#/$defs/Time"}

  DailyNote:
    description: The note whose title is the date.
    type: object
    required: [id, title, body, version]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}
      title: {type: string}
      body: {type: string}
      version: {$ref: "common.yaml#/$defs/Version"}

  AgendaInput:
    type: object
    properties:
      date: {$ref: "common.yaml#/$defs/Day", description: "YYYY-MM-DD; default today"}
