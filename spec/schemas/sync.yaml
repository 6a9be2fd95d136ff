$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  SyncEntry:
    description: A note or a file, with all that decides its place in a folder on disk.
    type: object
    required: [type, id, title, version, size, sha256, updated_at]
    properties:
      type: {$ref: "common.yaml#/$defs/Kind"}
      id: {type: string, format: uuid}
      parent_id: {$ref: "common.yaml#/$defs/NoteID"}
      project_id: {$ref: "common.yaml#/$defs/ProjectID"}
      title: {type: string}
      version: {$ref: "common.yaml#/$defs/Version"}
      size: {$ref: "common.yaml#/$defs/Count", description: In bytes.}
      sha256: {type: string, description: "Of its content, in hex."}
      updated_at: {$ref: "common.yaml#/$defs/Time"}
      names: {type: array, items: {type: string}, description: "Those that it came from a disk under. A folder's ends in /."}
      was_folder: {type: boolean, description: True of a note that was made to hold others.}
      body: {type: string, description: "A note's, if it was asked for."}

  SyncChangesInput:
    allOf:
      - $ref: "change.yaml#/$defs/FeedInput"
      - type: object
        properties:
          project_id: {$ref: "common.yaml#/$defs/ProjectID", description: What is not in this project counts as gone}

  SyncChanges:
    type: object
    required: [entries, gone, cursor, more, reset, workspace_id, epoch]
    properties:
      entries: {type: array, items: {$ref: "#/$defs/SyncEntry"}}
      gone: {type: array, items: {type: string, format: uuid}}
      cursor: {type: string, description: As in the feed.}
      more: {type: boolean, description: As in the feed.}
      reset: {type: boolean, description: As in the feed.}
      workspace_id: {type: string, format: uuid}
      epoch: {type: string, format: uuid, description: It changes when a backup is restored.}

  SyncReadInput:
    type: object
    required: [ids]
    properties:
      ids: {type: array, x-limit: sync, items: {$ref: "common.yaml#/$defs/NoteID"}}

  SyncEntries:
    type: object
    required: [entries]
    properties:
      entries: {type: array, items: {$ref: "#/$defs/SyncEntry"}, description: What is left out is gone for this caller.}

  SyncItem:
    description: What has happened on disk to one note, folder or file.
    type: object
    properties:
      id: {type: string, x-record: record, description: Left out for a new note or folder}
      name: {$ref: "common.yaml#/$defs/Title", description: "Its name on disk, if that is new. A folder's ends in /"}
      moves: {type: boolean, description: True if it has a new parent or has gone to the top}
      parent_id: {$ref: "common.yaml#/$defs/NoteID"}
      parent_item: {type: integer, minimum: 0, description: "In place of parent_id, the index of an earlier item"}
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: "For what is new at the top, the project that its content comes from"}
      body: {type: string, x-limit: note_body, x-blank: true}
      base_sha256: {$ref: "common.yaml#/$defs/Title", description: That of the content on which the disk and Beryl last agreed}
      base_version: {type: integer, minimum: 1, description: The version that had that content}
      base: {type: string, x-limit: note_body, x-blank: true, description: "That content, if no version had it"}
      delete: {type: boolean}

  SyncPushInput:
    type: object
    required: [items]
    properties:
      items: {type: array, x-limit: sync, items: {$ref: "#/$defs/SyncItem"}}
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Where what is new at the top goes}

  SyncOutcome:
    description: What has come of one item.
    type: object
    properties:
      entry: {$ref: "#/$defs/SyncEntry", description: "The record as it is now, unless it is gone."}
      clash: {type: boolean, description: "True if the body could not be merged, and so was not stored."}
      refusal: {$ref: "error.yaml#/$defs/Error"}

  SyncOutcomes:
    type: object
    required: [outcomes]
    properties:
      outcomes: {type: array, items: {$ref: "#/$defs/SyncOutcome"}, description: One for each item.}

  SyncUploadInput:
    type: object
    required: [name]
    properties:
      name: {$ref: "common.yaml#/$defs/Title", description: It is kept as it is}
      parent_id: {$ref: "common.yaml#/$defs/NoteID"}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}
      replaces: {$ref: "common.yaml#/$defs/FileID", description: "The file whose new content this is, which goes to the trash"}
