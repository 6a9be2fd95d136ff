$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  NoteSummary:
    description: A note without its body.
    allOf:
      - type: object
        required: [id, title, parent_id, project_id, tags]
        properties:
          id: {$ref: "common.yaml#/$defs/NoteID"}
          title: {type: string}
          parent_id: {type: [string, "null"], x-record: note}
          project_id: {$ref: "common.yaml#/$defs/OwningProject"}
          tags: {$ref: "common.yaml#/$defs/Tags"}
      - $ref: "common.yaml#/$defs/Stamps"

  Note:
    description: A Markdown note.
    allOf:
      - $ref: "#/$defs/NoteSummary"
      - type: object
        required: [path, body, links, backlinks]
        properties:
          path: {type: string, description: "The titles from the top note down to this one, joined by /."}
          body: {type: string, description: "Markdown, byte for byte as it was sent."}
          links:
            description: What the body links to or embeds, each once, in order.
            type: array
            items: {$ref: "#/$defs/Link"}
          backlinks:
            description: The notes that link here.
            type: array
            items: {$ref: "#/$defs/Backlink"}

  Link:
    description: A link in a note. It has a type, id and title once it resolves.
    type: object
    required: [target, id]
    properties:
      target: {type: string, description: The name or path as written.}
      id: {type: [string, "null"], format: uuid, description: Null while nothing has that name.}
      type: {$ref: "common.yaml#/$defs/Kind"}
      title: {type: string}

  Backlink:
    description: A note that links to another.
    type: object
    required: [id, title]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}
      title: {type: string}

  NoteList:
    allOf:
      - type: object
        required: [notes]
        properties:
          notes: {type: array, items: {$ref: "#/$defs/NoteSummary"}}
      - $ref: "common.yaml#/$defs/Page"

  NoteOrder:
    type: string
    enum: [created, updated]

  NoteClearable:
    type: string
    enum: [body, parent_id, project_id, tags]

  NoteFields:
    type: object
    properties:
      title: {$ref: "common.yaml#/$defs/Title"}
      body:
        description: Markdown, stored as sent, frontmatter included. [[Title]] links to a note.
        type: string
        x-limit: note_body
        x-blank: true
      parent_id: {$ref: "common.yaml#/$defs/NoteID", description: The note to nest it under}
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project's members will see it}
      tags: {$ref: "common.yaml#/$defs/OwnTags"}

  NotesListInput:
    allOf:
      - type: object
        properties:
          query: {$ref: "common.yaml#/$defs/Query", description: Only notes that hold all these words}
          project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project's notes}
          order: {$ref: "#/$defs/NoteOrder", description: Which date counts as newest; created if left out}
      - $ref: "common.yaml#/$defs/Paging"

  NoteInput:
    type: object
    required: [id]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}

  NotesCreateInput:
    required: [title]
    allOf:
      - $ref: "#/$defs/NoteFields"

  NotesUpdateInput:
    allOf:
      - $ref: "#/$defs/NoteInput"
      - $ref: "#/$defs/NoteFields"
      - type: object
        properties:
          clear: {type: array, items: {$ref: "#/$defs/NoteClearable"}, description: Fields to empty}
