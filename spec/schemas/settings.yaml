$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Settings:
    type: object
    required: [daily]
    properties:
      daily: {$ref: "#/$defs/DailySettings"}
      standing_note: {$ref: "note.yaml#/$defs/Backlink", description: "The note for the user's assistants, if the token can read it."}

  DailySettings:
    description: Where daily notes go.
    type: object
    properties:
      folder: {$ref: "common.yaml#/$defs/Title", description: A path. The top level if left out}
      format: {$ref: "common.yaml#/$defs/Title", description: "The name, in the tokens of Moment.js. Default YYYY-MM-DD"}
      template: {$ref: "common.yaml#/$defs/Title", description: The title or path of the note that a new one starts from}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}

  StandingInput:
    type: object
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID", description: None if left out}
