$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Settings:
    type: object
    required: [daily, checkboxes]
    properties:
      daily: {$ref: "#/$defs/DailySettings"}
      checkboxes: {$ref: "#/$defs/CheckboxSettings"}
      standing_note: {$ref: "note.yaml#/$defs/Backlink", description: "The note for the user's assistants, if the token can read it."}

  DailySettings:
    description: Where daily notes go.
    type: object
    properties:
      folder: {$ref: "common.yaml#/$defs/Title", description: A path. The top level if left out}
      format: {$ref: "common.yaml#/$defs/Title", description: "The name, in the tokens of Moment.js. Default YYYY-MM-DD"}
      template: {$ref: "common.yaml#/$defs/Title", description: The title or path of the note that a new one starts from}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}

  CheckboxSettings:
    description: Which checkboxes in notes are tasks.
    type: object
    required: [mode]
    properties:
      mode: {$ref: "#/$defs/CheckboxMode"}
      tag: {$ref: "common.yaml#/$defs/Title", description: For the mode tagged}
      templates: {$ref: "common.yaml#/$defs/Title", description: "The path of a folder in which none is, besides any that is called Templates"}
      global_query: {type: string, x-limit: query, description: Lines that go before those of every tasks block}

  CheckboxMode:
    description: "marked is those with a date, a repeat, a priority or #task"
    type: string
    enum: [marked, all, tagged, none]

  CheckboxSettingsInput:
    allOf:
      - $ref: "#/$defs/CheckboxSettings"
      - type: object
        properties:
          dry_run: {type: boolean, description: "Only count, and change nothing"}

  CheckboxOutcome:
    description: What a choice of checkboxes has done to tasks, or would do.
    type: object
    required: [dry_run, created, adopted, trashed]
    properties:
      dry_run: {type: boolean}
      created: {$ref: "common.yaml#/$defs/Count", description: New or back from the trash.}
      adopted: {$ref: "common.yaml#/$defs/Count", description: "Tasks that were there already, and are their lines' from now on."}
      trashed: {$ref: "common.yaml#/$defs/Count"}

  StandingInput:
    type: object
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID", description: None if left out}
