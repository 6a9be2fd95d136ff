$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Agenda:
    description: A day's open tasks, its note and the routines that are running.
    type: object
    required: [now, timezone, date, weekday, overdue, due, scheduled, repeats, clashes, daily_note, runs]
    properties:
      now: {$ref: "common.yaml#/$defs/Time"}
      timezone: {type: string}
      date: {$ref: "common.yaml#/$defs/Day"}
      weekday: {type: string}
      notice: {type: string, description: "What is left out, for want of a scope or because there is too much."}
      overdue: {type: array, items: {$ref: "task.yaml#/$defs/Task"}, description: "Due or scheduled before the day, by priority."}
      due: {type: array, items: {$ref: "task.yaml#/$defs/Task"}, description: "Due on the day, by priority."}
      scheduled: {type: array, items: {$ref: "task.yaml#/$defs/Task"}, description: "By time, and then those for all day."}
      repeats: {type: array, items: {$ref: "#/$defs/Occurrence"}}
      clashes: {type: array, items: {$ref: "#/$defs/Clash"}}
      daily_note: {$ref: "#/$defs/DailyNote", x-nullable: true}
      runs: {type: array, items: {$ref: "routine.yaml#/$defs/Run"}, description: Those that are running now.}

  Occurrence:
    description: A repeating task that comes round on the day. It is made once the open one is completed.
    type: object
    required: [open_task_id, title, scheduled_at, due_on, duration_minutes]
    properties:
      open_task_id: {$ref: "common.yaml#/$defs/TaskID"}
      title: {type: string}
      scheduled_at: {type: [string, "null"]}
      due_on: {type: [string, "null"], format: date}
      duration_minutes: {type: [integer, "null"]}

  Clash:
    description: Two scheduled tasks or repeats that overlap. One with no duration counts as a minute.
    type: object
    required: [task_ids, titles, from, to]
    properties:
      task_ids: {type: array, items: {$ref: "common.yaml#/$defs/TaskID"}}
      titles: {type: array, items: {type: string}}
      from: {$ref: "common.yaml#/$defs/Time"}
      to: {$ref: "common.yaml#/$defs/Time"}

  DailyNote:
    description: The day's note.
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
