# Shapes that more than one family uses. docs/architecture.md explains the x- keywords.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Scope:
    type: string
    enum:
      - read:notes
      - write:notes
      - publish:notes
      - read:tasks
      - write:tasks
      - read:routines
      - write:routines
      - read:projects
      - write:projects
  Role:
    type: string
    enum: [guest, viewer, editor, owner]
  Kind:
    description: A family of records.
    type: string
    enum: [note, task, routine, run, project, file, publication, domain, change]

  NoteID: {type: string, x-record: note}
  TaskID: {type: string, x-record: task}
  RoutineID: {type: string, x-record: routine}
  ProjectID: {type: string, x-record: project}
  FileID: {type: string, x-record: file}
  ChangeID: {type: string, x-record: change}
  NewProject: {$ref: "#/$defs/ProjectID", description: Only its members will see it}
  OwningProject:
    type: [string, "null"]
    x-record: project
    description: Null when the whole workspace sees the record.

  Title: {type: string, x-limit: title}
  Query: {type: string, x-limit: query}
  Time: {type: string, format: date-time}
  Day: {type: string, format: date, description: YYYY-MM-DD}
  Version: {type: integer, minimum: 1, description: Goes up by one with each change.}
  IfVersion: {type: integer, x-guard: true, description: Refuse at any other version}
  Moment: {type: string, description: ISO 8601 date or time}
  Warning: {type: string, description: "In a write's reply, that it came over somebody else's version or was merged with it."}
  Count: {type: integer, minimum: 0}
  OwnTags:
    description: Replaces its own tags; those in its text stay
    type: array
    items: {type: string, x-limit: tag}
    x-limit: tags
  Tags:
    description: The record's own tags, then those written in its text.
    type: array
    items: {type: string}

  Paging:
    type: object
    properties:
      limit: {type: integer, minimum: 1, maximum: 200, description: Default 50}
      cursor: {type: string}
  Page:
    type: object
    required: [count]
    properties:
      count: {$ref: "#/$defs/Count", description: How many this page holds.}
      total: {$ref: "#/$defs/Count", description: "How many all the pages hold, unless counting would take reading them all."}
      next_cursor: {type: string, description: Present when there are more; pass it as cursor.}
  Stamps:
    type: object
    required: [version, created_at, updated_at]
    properties:
      version: {$ref: "#/$defs/Version"}
      created_at: {$ref: "#/$defs/Time"}
      updated_at: {$ref: "#/$defs/Time"}

  Receipt:
    description: What a write answers to a token that may not read the record.
    type: object
    required: [id, version, withheld]
    properties:
      id: {type: string, format: uuid}
      version: {$ref: "#/$defs/Version"}
      withheld: {type: string, description: Why the rest of the record is missing.}
      warning: {$ref: "#/$defs/Warning"}
