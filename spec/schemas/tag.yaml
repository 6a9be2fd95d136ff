$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  TagsListInput:
    type: object
    properties: {}

  TagUse:
    description: A tag, and how many records have it.
    type: object
    required: [name, count]
    properties:
      name: {type: string}
      count: {$ref: "common.yaml#/$defs/Count", description: How many notes.}
      tasks: {$ref: "common.yaml#/$defs/Count", description: "How many tasks, if any."}

  TagList:
    type: object
    required: [tags, count]
    properties:
      tags: {type: array, items: {$ref: "#/$defs/TagUse"}}
      count: {$ref: "common.yaml#/$defs/Count"}

  TagsRenameInput:
    type: object
    required: [from]
    properties:
      from: {type: string, x-limit: tag}
      to: {type: string, x-limit: tag}
      remove: {type: boolean, description: "In place of to. In text the word stays, without its #"}

  Retagging:
    type: object
    required: [notes_changed, tasks_changed]
    properties:
      notes_changed: {$ref: "common.yaml#/$defs/Count"}
      tasks_changed: {$ref: "common.yaml#/$defs/Count"}
      notice: {type: string, description: "Which records keep the tag, and why."}
