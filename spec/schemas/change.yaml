$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Change:
    description: What one call did.
    type: object
    required: [id, operation, actor, at, records, record_count]
    properties:
      id: {$ref: "common.yaml#/$defs/ChangeID"}
      operation: {type: string}
      actor: {$ref: "#/$defs/Actor"}
      at: {$ref: "common.yaml#/$defs/Time"}
      records: {type: array, items: {$ref: "#/$defs/ChangedRecord"}}
      record_count: {$ref: "common.yaml#/$defs/Count", description: It may be more than records holds.}
      undone: {type: boolean, description: True if it has been undone for each of records.}
      reaches_further: {type: boolean, description: "In a list for one record_id, true if the change also changed other records."}

  Actor:
    description: Who made a change. All is null for the command line.
    type: object
    required: [user, token, token_id]
    properties:
      user: {type: [string, "null"], description: An email.}
      token: {type: [string, "null"], description: The token's name.}
      token_id: {type: [string, "null"], format: uuid}

  RecordName:
    type: object
    required: [type, id]
    properties:
      type: {$ref: "common.yaml#/$defs/Kind"}
      id: {type: string, format: uuid}
      title: {type: string, description: As it is now. Left out for a token that cannot read the record.}

  ChangedRecord:
    description: What a change did to one record.
    allOf:
      - $ref: "#/$defs/RecordName"
      - type: object
        required: [action, version]
        properties:
          action: {$ref: "#/$defs/ChangeAction"}
          version: {$ref: "common.yaml#/$defs/Version", description: The version that the change made.}
          fields: {type: array, items: {$ref: "#/$defs/FieldChange"}}

  ChangeAction:
    type: string
    enum: [created, updated, deleted, restored]

  FieldChange:
    description: What happened to a field. Long text has diff, and any other field has from and to, unless they are empty.
    type: object
    required: [field]
    properties:
      field: {type: string}
      from: {description: The value before.}
      to: {description: The value after.}
      diff: {type: string, description: "For each edit, @@ line N and then the lines removed (-) and added (+)."}

  ChangeList:
    allOf:
      - type: object
        required: [changes]
        properties:
          changes: {type: array, items: {$ref: "#/$defs/Change"}}
      - $ref: "common.yaml#/$defs/Page"

  ChangesListInput:
    allOf:
      - type: object
        properties:
          id: {$ref: "common.yaml#/$defs/ChangeID", description: "One change, in full"}
          record_id: {type: string, x-record: record}
          actor: {$ref: "common.yaml#/$defs/Title", description: 'A token''s name or id, "me" or a user''s email'}
          operation: {$ref: "common.yaml#/$defs/Title", description: "A tool's name, such as notes_delete"}
          since: {$ref: "common.yaml#/$defs/Moment"}
          until: {$ref: "common.yaml#/$defs/Moment", description: Before this}
      - $ref: "common.yaml#/$defs/Paging"

  ChangesUndoInput:
    type: object
    properties:
      id: {$ref: "common.yaml#/$defs/ChangeID", description: A change's id}
      actor: {$ref: "common.yaml#/$defs/Title", description: 'A token''s name or id, or "me"'}
      since: {$ref: "common.yaml#/$defs/Moment"}
      dry_run: {type: boolean, description: Only report what would happen}
      record_id: {type: string, x-record: record, x-rest-only: true, description: "Only what was done to this record and those nested in it, and not to their pages"}

  UndoStep:
    description: What undo did, or could not do, to one record.
    allOf:
      - $ref: "#/$defs/RecordName"
      - type: object
        required: [change_id]
        properties:
          change_id: {$ref: "common.yaml#/$defs/ChangeID"}
          action: {$ref: "#/$defs/ChangeAction", description: What undo did to the record.}
          fields: {type: array, items: {type: string}}
          reason: {type: string, description: Why it was skipped.}

  UndoReport:
    type: object
    required: [summary, dry_run, undone_count, skipped_count, undone, skipped]
    properties:
      summary: {type: string}
      dry_run: {type: boolean}
      change_id: {$ref: "common.yaml#/$defs/ChangeID", description: The undo's own change. Undo that to redo.}
      undone_count: {$ref: "common.yaml#/$defs/Count"}
      skipped_count: {$ref: "common.yaml#/$defs/Count"}
      undone: {type: array, items: {$ref: "#/$defs/UndoStep"}, description: The first 1000.}
      skipped: {type: array, items: {$ref: "#/$defs/UndoStep"}, description: The first 1000.}

  ChangesRestoreInput:
    type: object
    required: [record_id, version]
    properties:
      record_id: {type: string, x-record: record, description: "A note, task, routine or project"}
      version: {type: integer, minimum: 1, maximum: 2147483647, description: From changes_list}

  Restoration:
    description: A record that has been given an earlier version's content.
    type: object
    required: [type, id, version, fields]
    properties:
      type: {$ref: "common.yaml#/$defs/Kind"}
      id: {type: string, format: uuid}
      version: {$ref: "common.yaml#/$defs/Version", description: The version that it is at now.}
      fields: {type: array, items: {type: string}, description: Those that changed.}

  Deletion:
    description: What a delete moved to the trash.
    type: object
    required: [id, trashed, change_id]
    properties:
      id: {type: string, format: uuid}
      trashed: {$ref: "common.yaml#/$defs/Count", description: The record and all that was nested in it.}
      files_kept: {$ref: "common.yaml#/$defs/Count", description: "The files under it that stay, because other notes use them."}
      change_id: {$ref: "common.yaml#/$defs/ChangeID", description: Undo this change to restore them.}

  TrashedRecord:
    description: A record in the trash.
    allOf:
      - $ref: "#/$defs/RecordName"
      - type: object
        required: [project_id, deleted_at, change_id]
        properties:
          project_id: {$ref: "common.yaml#/$defs/OwningProject"}
          deleted_at: {$ref: "common.yaml#/$defs/Time"}
          change_id: {$ref: "common.yaml#/$defs/ChangeID", description: Undo this change to restore it.}

  TrashList:
    allOf:
      - type: object
        required: [records]
        properties:
          records: {type: array, items: {$ref: "#/$defs/TrashedRecord"}}
      - $ref: "common.yaml#/$defs/Page"

  TrashListInput:
    allOf:
      - $ref: "common.yaml#/$defs/Paging"

  FeedRecord:
    description: A record as it is now. One that is gone has only its type and id.
    type: object
    required: [type, id, gone]
    properties:
      type: {$ref: "common.yaml#/$defs/Kind"}
      id: {type: string, format: uuid}
      gone: {type: boolean, description: "True if it was deleted, erased or moved out of the caller's sight."}
      version: {type: integer, minimum: 1}
      title: {type: string}
      parent_id: {type: string, format: uuid}
      project_id: {type: string, format: uuid}
  Feed:
    type: object
    required: [records, count, cursor, more, reset]
    properties:
      records: {type: array, items: {$ref: "#/$defs/FeedRecord"}}
      count: {$ref: "common.yaml#/$defs/Count", description: How many this page holds.}
      cursor: {type: string, description: Pass it next time.}
      more: {type: boolean, description: True if the next page is ready now.}
      reset:
        type: boolean
        description: >-
          True if the feed starts again from this page, because the caller's projects or scopes have changed or a backup was restored.
          What it does not list by the time that more is false is gone.
  FeedInput:
    type: object
    properties:
      cursor: {type: string, description: "That of the last reply. Without it, the feed lists all that the caller sees."}
      from_now: {type: boolean, description: "In place of a cursor, list nothing and give the cursor for all that comes later"}
      wait: {type: integer, minimum: 0, maximum: 50, description: "With a cursor, how many seconds to wait for a change. The reply may still be empty"}
      limit: {type: integer, minimum: 1, maximum: 1000, description: Default 200}
