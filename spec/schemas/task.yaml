$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Task:
    description: Something to do.
    allOf:
      - type: object
        required:
          [id, title, notes, status, priority, due_on, scheduled_at, duration_minutes,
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
          project_id: {$ref: "common.yaml#/$defs/OwningProject"}
          page_id: {type: [string, "null"], x-record: note, description: The note that it belongs with.}
          parent_id: {type: [string, "null"], x-record: task}
          tags: {$ref: "common.yaml#/$defs/Tags"}
          subtasks: {type: array, items: {$ref: "#/$defs/Task"}, description: Oldest first.}
          completed_at: {type: [string, "null"], format: date-time}
      - $ref: "common.yaml#/$defs/Stamps"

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

  Priority: {type: integer, minimum: 0, maximum: 3, description: "3 is the highest, 0 is none"}

  TaskClearable:
    type: string
    enum: [notes, due_on, scheduled_at, duration_minutes, project_id, page_id, parent_id, tags]

  TaskFields:
    type: object
    properties:
      title: {$ref: "common.yaml#/$defs/Title"}
      notes: {type: string, description: Markdown, x-limit: description, x-blank: true}
      priority: {$ref: "#/$defs/Priority"}
      due_on: {$ref: "common.yaml#/$defs/Day", description: "The deadline, YYYY-MM-DD"}
      scheduled_at:
        description: When to do it. ISO 8601, in the user's zone if it has no offset; a bare date means all day.
        type: string
      duration_minutes: {type: integer, x-limit: duration}
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project's members will see it}
      page_id: {$ref: "common.yaml#/$defs/NoteID", description: A note that it belongs with}
      parent_id: {$ref: "common.yaml#/$defs/TaskID", description: The task that it is a subtask of}
      tags: {$ref: "common.yaml#/$defs/OwnTags"}

  TasksListInput:
    allOf:
      - type: object
        properties:
          status: {$ref: "#/$defs/TaskStatus"}
          date: {$ref: "common.yaml#/$defs/Day", description: "Only tasks scheduled on this day in the user's zone, YYYY-MM-DD"}
          project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project's tasks}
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

  TasksUpdateInput:
    allOf:
      - $ref: "#/$defs/TaskInput"
      - $ref: "#/$defs/TaskFields"
      - type: object
        properties:
          clear: {type: array, items: {$ref: "#/$defs/TaskClearable"}, description: Fields to empty}
