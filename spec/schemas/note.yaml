$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  NoteSummary:
    description: A note without its body.
    allOf:
      - $ref: "#/$defs/NoteHead"
      - type: object
        properties:
          properties: {description: "An object with the values of fields. Links are spelt [[Title]]."}
          broken_links: {type: array, items: {type: string}, description: "With that filter, its links that lead nowhere."}

  NoteHead:
    allOf:
      - type: object
        required: [id, title, path, parent_id, project_id, tags]
        properties:
          id: {$ref: "common.yaml#/$defs/NoteID"}
          title: {type: string}
          path: {type: string, description: "The titles from the top note down to this one, joined by /."}
          parent_id: {type: [string, "null"], x-record: note}
          project_id: {$ref: "common.yaml#/$defs/OwningProject"}
          tags: {$ref: "common.yaml#/$defs/Tags"}
      - $ref: "common.yaml#/$defs/Stamps"

  Note:
    description: A Markdown note.
    allOf:
      - $ref: "#/$defs/NoteHead"
      - type: object
        required: [body, links, backlinks]
        properties:
          warning: {$ref: "common.yaml#/$defs/Warning"}
          notice: {type: string, description: "After a write, what became of the links, or that the path is taken."}
          changed: {type: string, description: "The lines that a tool's write changed, as a diff. Such a reply has no body or links."}
          partial: {type: string, description: "Present if body is a section or a page: which, and how to get the rest."}
          next_cursor: {type: string, description: Pass it to notes_get as cursor for the next page.}
          outline: {$ref: "#/$defs/Outline"}
          body: {type: string, description: "Markdown, byte for byte as it was sent."}
          links:
            description: What the body links to or embeds, each once, in order.
            type: array
            items: {$ref: "#/$defs/Link"}
          backlinks:
            description: The notes that link here.
            type: array
            items: {$ref: "#/$defs/Backlink"}

  Outline: {type: array, items: {$ref: "#/$defs/OutlineEntry"}, description: The note's headings.}

  OutlineEntry:
    description: A heading.
    type: object
    required: [level, heading, bytes]
    properties:
      level: {type: integer, minimum: 1, maximum: 6}
      heading: {type: string}
      bytes: {$ref: "common.yaml#/$defs/Count", description: "The size of its section, with subsections."}

  Heading: {type: string, x-limit: query, description: 'A heading''s text, or "Plan > Later" for one inside another'}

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
          corrected: {$ref: "search.yaml#/$defs/Corrected"}
          notice: {type: string, description: Which properties in where or sort no note has.}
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
        description: Markdown with any frontmatter. [[Title]] links to a note
        type: string
        x-limit: note_body
        x-blank: true
      parent_id: {$ref: "common.yaml#/$defs/NoteID", description: The note to nest it under}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}
      tags: {$ref: "common.yaml#/$defs/OwnTags"}

  NotesListInput:
    allOf:
      - type: object
        properties:
          query: {$ref: "common.yaml#/$defs/Query", description: Only notes that hold all these words}
          title: {$ref: "common.yaml#/$defs/Title", description: "A whole title or alias, in any case"}
          path: {$ref: "common.yaml#/$defs/Query", description: "A whole path, as Trips/Lisbon"}
          project_id: {$ref: "common.yaml#/$defs/ProjectID"}
          parent_id: {$ref: "common.yaml#/$defs/NoteID", description: Only this note's children}
          top_level: {type: boolean, description: Only notes with no parent}
          tag: {type: string, x-limit: tag, description: a also matches a/b}
          links_to: {$ref: "common.yaml#/$defs/NoteID", description: Only notes that link to this id}
          updated_since: {$ref: "common.yaml#/$defs/Moment"}
          updated_before: {$ref: "common.yaml#/$defs/Moment"}
          where: {$ref: "property.yaml#/$defs/Where"}
          sort: {$ref: "common.yaml#/$defs/Title", description: "A property, or file.name. -rating is descending"}
          fields: {type: array, items: {$ref: "common.yaml#/$defs/Title"}, x-limit: batch, description: 'Properties to return, or ["*"]'}
          broken_links: {type: boolean, description: "Only notes with links that lead nowhere, and which"}
          orphans: {type: boolean, description: Only notes that no note links to}
          order: {$ref: "#/$defs/NoteOrder"}
      - $ref: "common.yaml#/$defs/Paging"

  NoteInput:
    type: object
    required: [id]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}

  NotesGetInput:
    allOf:
      - $ref: "#/$defs/NoteInput"
      - type: object
        properties:
          section: {$ref: "#/$defs/Heading"}
          cursor: {$ref: "common.yaml#/$defs/Paging/properties/cursor"}
          without_backlinks: {type: boolean, x-rest-only: true, description: "Leave backlinks empty, which is quicker for a note with thousands"}

  NotesCreateInput:
    required: [title]
    allOf:
      - $ref: "#/$defs/NoteFields"
      - type: object
        properties:
          folder: {type: string, x-limit: description, x-rest-only: true, description: "In place of parent_id, a path that is made if need be"}
          template: {$ref: "common.yaml#/$defs/Title", description: "A note's title or path to start from, with {{title}} and {{date}} filled in. body adds to it"}

  NotesDailyInput:
    type: object
    properties:
      date: {$ref: "common.yaml#/$defs/Day", description: "YYYY-MM-DD; default today"}
      append: {type: string, x-limit: note_body, description: Lines to add}
      heading: {$ref: "#/$defs/Heading", description: Append under this heading}
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only for a project's own journal}

  NotesBatchInput:
    type: object
    properties:
      create: {type: array, items: {$ref: "#/$defs/NotesCreateInput"}, x-limit: batch, x-terse: true}
      update: {type: array, items: {$ref: "#/$defs/NotesUpdateInput", x-update: true}, x-limit: batch, x-terse: true}
      edit: {type: array, items: {$ref: "#/$defs/NotesEditInput"}, x-limit: batch, x-terse: true}
      move: {type: array, items: {$ref: "common.yaml#/$defs/NoteID"}, x-limit: batch, description: Note ids to put in folder}
      folder: {$ref: "common.yaml#/$defs/Title", description: "A path, made if need be"}
      delete: {type: array, items: {$ref: "common.yaml#/$defs/NoteID"}, x-limit: batch, description: Note ids}

  BatchedNote:
    description: A note that a batch has written. Its title and path are for a token that can read it.
    type: object
    required: [id, version]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}
      title: {type: string}
      path: {type: string}
      version: {$ref: "common.yaml#/$defs/Version"}

  NoteBatch:
    type: object
    required: [notes]
    properties:
      notes: {type: array, items: {$ref: "#/$defs/BatchedNote"}, description: "Those created, updated, edited and moved, in that order."}
      trashed: {$ref: "common.yaml#/$defs/Count", description: How many notes and files went to the trash.}
      notice: {type: string, description: "What became of the links, and which paths are taken."}
      warning: {$ref: "common.yaml#/$defs/Warning"}

  NotesUpdateInput:
    allOf:
      - $ref: "#/$defs/NoteInput"
      - $ref: "#/$defs/NoteFields"
      - type: object
        properties:
          clear: {type: array, items: {$ref: "#/$defs/NoteClearable"}, description: Fields to empty}
          if_version: {$ref: "common.yaml#/$defs/IfVersion"}
          confirm: {type: boolean, x-guard: true, description: Let body replace a note so long that it comes in pages}

  NoteEditOp:
    type: string
    enum: [append, prepend, replace, replace_section, set_property]

  NoteEdit:
    type: object
    required: [op, text]
    properties:
      op: {$ref: "#/$defs/NoteEditOp"}
      text: {type: string, x-limit: note_body, x-blank: true}
      old_text: {type: string, x-limit: note_body, x-blank: true}
      heading: {$ref: "#/$defs/Heading"}
      key: {$ref: "common.yaml#/$defs/Title"}

  NotesEditInput:
    allOf:
      - $ref: "#/$defs/NoteInput"
      - type: object
        required: [edits]
        properties:
          edits: {type: array, items: {$ref: "#/$defs/NoteEdit"}, x-limit: edits}
          if_version: {$ref: "common.yaml#/$defs/IfVersion"}
          confirm: {type: boolean, description: Replace a section so long that it comes in pages}

  NotesTickInput:
    allOf:
      - $ref: "#/$defs/NoteInput"
      - type: object
        required: [text, checked]
        properties:
          text: {type: string, x-limit: note_body, x-blank: true, description: What follows the checkbox on its line}
          checked: {type: boolean}
          among: {type: integer, minimum: 1, maximum: 200000, description: "How many checkboxes have that text; 1 if left out"}
          nth: {type: integer, minimum: 1, maximum: 200000, description: Which of those}

  NotesDeleteInput:
    allOf:
      - $ref: "publication.yaml#/$defs/NotesUnpublishInput"
      - type: object
        properties:
          if_version: {$ref: "common.yaml#/$defs/IfVersion", x-rest-only: true}

  NotesTreeInput:
    allOf:
      - type: object
        properties:
          parent_id: {$ref: "common.yaml#/$defs/NoteID", description: The top level if left out}
      - $ref: "common.yaml#/$defs/Paging"

  NotesSuggestInput:
    type: object
    properties:
      query: {$ref: "common.yaml#/$defs/Title", description: "Without it, the notes that were changed last"}
      from_id: {$ref: "common.yaml#/$defs/NoteID", description: The note that the link is for}
      only_notes: {type: boolean, description: Leave out files and headings}

  Suggestion:
    description: A note, a heading in one, or a file.
    type: object
    required: [type, id, title, path, project_id, link]
    properties:
      type: {$ref: "common.yaml#/$defs/Kind"}
      id: {type: string, format: uuid}
      title: {type: string, description: "Or the heading, or the alias that matched."}
      path: {type: string}
      project_id: {$ref: "common.yaml#/$defs/OwningProject"}
      link: {type: string, description: In Markdown.}

  Suggestions:
    type: object
    required: [suggestions]
    properties:
      suggestions: {type: array, items: {$ref: "#/$defs/Suggestion"}}

  NotesResolveInput:
    allOf:
      - $ref: "#/$defs/NoteInput"
      - type: object
        required: [target]
        properties:
          target: {type: string, x-limit: description, description: "A name or a path, without a heading"}

  TreeNote:
    description: A note as a tree shows it.
    type: object
    required: [id, title, project_id, has_children]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}
      title: {type: string}
      project_id: {$ref: "common.yaml#/$defs/OwningProject"}
      has_children: {type: boolean}
      has_files: {type: boolean}

  NoteTree:
    allOf:
      - type: object
        required: [notes, above]
        properties:
          notes: {type: array, items: {$ref: "#/$defs/TreeNote"}}
          above: {type: array, items: {$ref: "#/$defs/TreeNote"}, description: The notes from the top down to the parent.}
      - $ref: "common.yaml#/$defs/Page"
