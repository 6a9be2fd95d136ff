$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Task:
    description: Something to do.
    allOf:
      - type: object
        required:
          [id, title, notes, status, priority, due_on, scheduled_at, duration_minutes, repeat,
           project_id, page_id, parent_id, tags, subtasks, completed_at]
        properties:
          id: {$ref: "common.yaml#/$defs/TaskID"}
          title: {type: string}
          notes: {type: string}
          status: {$ref: "#/$defs/TaskStatus"}
          priority: {$ref: "#/$defs/Priority"}
          due_on: {type: [string, "null"], format: date}
          scheduled_at:
            description: A time with the user's offset, or YYYY-MM-DD for all day.
            type: [string, "null"]
          duration_minutes: {type: [integer, "null"]}
          repeat: {type: [string, "null"], description: As it was sent.}
          repeat_rule: {type: string, description: "The RRULE that repeat stands for, or several, one to a line."}
          moved: {type: boolean, description: "True if this occurrence has been rescheduled, and the next will be back on the rule."}
          next: {$ref: "#/$defs/NextTask"}
          reminders: {type: array, items: {type: string}, description: "Lead times, times of day, or times with the user's offset."}
          warning: {$ref: "common.yaml#/$defs/Warning"}
          project_id: {$ref: "common.yaml#/$defs/OwningProject"}
          page_id: {type: [string, "null"], x-record: note, description: The note that it belongs with.}
          line: {type: string, description: "Of a task that is a checkbox in that note: its line, from the checkbox on."}
          parent_id: {type: [string, "null"], x-record: task}
          parent_title: {type: string, description: "Of a subtask that is not listed under its parent."}
          tags: {$ref: "common.yaml#/$defs/Tags"}
          subtasks: {type: array, items: {$ref: "#/$defs/Task"}, description: Oldest first.}
          completed_at: {type: [string, "null"], format: date-time}
      - $ref: "common.yaml#/$defs/Stamps"

  NextTask:
    description: The task that completing a repeating one made.
    type: object
    required: [id, scheduled_at, due_on]
    properties:
      id: {$ref: "common.yaml#/$defs/TaskID"}
      scheduled_at: {type: [string, "null"]}
      due_on: {type: [string, "null"], format: date}

  TasksQueryInput:
    type: object
    required: [id]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID", description: The note that holds the block}
      source: {type: string, x-limit: base, description: "The lines of a tasks block, as Obsidian's Tasks plugin reads them"}

  TaskGroups:
    description: What a tasks block finds.
    type: object
    required: [groups, total]
    properties:
      groups: {type: array, items: {$ref: "#/$defs/TaskGroup"}, description: They hold up to 200 tasks in all.}
      total: {$ref: "common.yaml#/$defs/Count", description: How many tasks match.}

  TaskGroup:
    type: object
    required: [names, tasks]
    properties:
      names: {type: array, items: {type: string}, description: One for each line that groups.}
      tasks: {type: array, items: {$ref: "#/$defs/Task"}}

  TasksSnoozeInput:
    allOf:
      - $ref: "#/$defs/TaskInput"
      - type: object
        properties:
          minutes: {type: integer, minimum: 1, maximum: 10080, description: Default 15}

  TaskList:
    allOf:
      - type: object
        required: [tasks]
        properties:
          tasks: {type: array, items: {$ref: "#/$defs/Task"}}
      - $ref: "common.yaml#/$defs/Page"

  TaskStatus:
    description: done once completed, else planned if scheduled, else inbox
    type: string
    enum: [inbox, planned, done]

  TaskOrder:
    description: Newest, soonest, last completed, highest or first due comes first
    type: string
    enum: [created, scheduled, completed, priority, due]

  Priority: {type: integer, minimum: 0, maximum: 3, description: "3 is the highest, 0 is none"}

  Occurrences:
    description: Which of a repeat a new day or time is for. Default one
    type: string
    enum: [one, all]

  TaskClearable:
    type: string
    enum: [notes, due_on, scheduled_at, duration_minutes, repeat, project_id, page_id, parent_id, tags, reminders]

  TaskFields:
    type: object
    properties:
      title: {$ref: "common.yaml#/$defs/Title"}
      notes: {type: string, description: Markdown, x-limit: description, x-blank: true}
      priority: {$ref: "#/$defs/Priority"}
      due_on: {$ref: "common.yaml#/$defs/Day", description: "The deadline, YYYY-MM-DD"}
      scheduled_at:
        description: When to do it. ISO 8601, by default in the user's zone; a bare date is all day
        type: string
      duration_minutes: {type: integer, x-limit: duration}
      repeat: {type: string, x-limit: title, description: 'An RRULE, or as "every monday at 9:30", "every 2 weeks when done"'}
      reminders: {type: array, x-limit: reminders, items: {type: string, x-limit: title}, description: 'Lead times as "30m", "1d", or times as "09:00" or ISO 8601'}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}
      page_id: {$ref: "common.yaml#/$defs/NoteID", description: A note that it belongs with}
      parent_id: {$ref: "common.yaml#/$defs/TaskID", description: Makes it a subtask}
      tags: {$ref: "common.yaml#/$defs/OwnTags"}

  TasksListInput:
    allOf:
      - type: object
        properties:
          status: {$ref: "#/$defs/TaskStatus"}
          open: {type: boolean, description: Only those not done}
          priority: {$ref: "#/$defs/Priority"}
          page_id: {$ref: "common.yaml#/$defs/NoteID", description: Those that belong with this note}
          date: {$ref: "common.yaml#/$defs/Day", description: Scheduled on this day}
          project_id: {$ref: "common.yaml#/$defs/ProjectID"}
          parent_id: {$ref: "common.yaml#/$defs/TaskID"}
          tag: {type: string, x-limit: tag}
          overdue: {type: boolean, description: "Open, and due or scheduled before today"}
          from: {$ref: "common.yaml#/$defs/Day", description: Due or scheduled on or after}
          to: {$ref: "common.yaml#/$defs/Day", description: Due or scheduled on or before}
          completed_since: {$ref: "common.yaml#/$defs/Moment"}
          sort: {$ref: "#/$defs/TaskOrder"}
          order: {$ref: "#/$defs/TaskOrder", x-rest-only: true, description: Another name for sort}
      - $ref: "common.yaml#/$defs/Paging"

  TaskInput:
    type: object
    required: [id]
    properties:
      id: {$ref: "common.yaml#/$defs/TaskID"}

  TasksCreateInput:
    required: [title]
    allOf:
      - $ref: "#/$defs/TaskFields"

  TasksQuickAddInput:
    type: object
    required: [line]
    properties:
      line: {$ref: "common.yaml#/$defs/Title"}
      day: {type: string, x-limit: title, description: "The day of a task whose line names none: YYYY-MM-DD, or a word such as today"}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}
      parent_id: {$ref: "common.yaml#/$defs/TaskID"}
      typed_at: {$ref: "common.yaml#/$defs/Time", x-rest-only: true, description: "When it was typed, if that was earlier. Words such as tomorrow count from then"}
      literal: {type: array, items: {type: string, x-limit: title}, x-limit: batch, description: Words of the line that are to stay in the title}

  QuickAddReading:
    description: What a typed line stands for.
    type: object
    required: [task, stretches]
    properties:
      task: {$ref: "#/$defs/TasksCreateInput"}
      stretches: {type: array, items: {$ref: "#/$defs/Stretch"}, description: "The whole line, in order."}
      unread: {type: string, description: "Says which words look like a date and were left in the title."}

  Stretch:
    type: object
    required: [text]
    properties:
      text: {type: string}
      field: {type: string, description: The argument that these words gave. None for those of the title.}

  TasksUpdateInput:
    allOf:
      - $ref: "#/$defs/TaskInput"
      - $ref: "#/$defs/TaskFields"
      - type: object
        properties:
          apply_to: {$ref: "#/$defs/Occurrences"}
          clear: {type: array, items: {$ref: "#/$defs/TaskClearable"}, description: Fields to empty}
          if_version: {$ref: "common.yaml#/$defs/IfVersion"}

  TaskActionInput:
    allOf:
      - $ref: "#/$defs/TaskInput"
      - type: object
        properties:
          if_version: {$ref: "common.yaml#/$defs/IfVersion", x-rest-only: true}

  TasksBatchInput:
    type: object
    properties:
      create: {type: array, items: {$ref: "#/$defs/TasksCreateInput"}, x-limit: batch, x-terse: true}
      update: {type: array, items: {$ref: "#/$defs/TasksUpdateInput", x-update: true}, x-limit: batch, x-terse: true}
      complete: {type: array, items: {$ref: "common.yaml#/$defs/TaskID"}, x-limit: batch, description: Task ids}

  TaskBatch:
    type: object
    required: [ids]
    properties:
      ids: {type: array, items: {$ref: "common.yaml#/$defs/TaskID"}, description: "The tasks created, updated and completed, in that order."}
      tasks: {type: array, items: {$ref: "#/$defs/Task"}, description: "The same tasks, for a token that can read them."}
      warning: {$ref: "common.yaml#/$defs/Warning"}
