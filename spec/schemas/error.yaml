$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Error:
    description: The one shape of every refusal and failure.
    type: object
    required: [error, message]
    properties:
      error: {$ref: "#/$defs/ErrorCode"}
      message: {type: string, description: What went wrong and what to do next.}
      field: {type: string, description: The argument at fault.}
      limit: {type: integer, description: The limit that was passed.}
      retry_after: {type: integer, description: Seconds to wait.}
      current_version: {$ref: "common.yaml#/$defs/Version", description: The version that the record is at.}
      current_text: {type: string, description: "The text as it is now, if a write could not be merged with it."}
      nearest: {type: string, description: The text that is most like what was sought.}
      outline: {$ref: "note.yaml#/$defs/Outline"}
      scopes:
        description: The scopes that the call needs.
        type: array
        items: {$ref: "common.yaml#/$defs/Scope"}
      broken_links: {type: array, items: {$ref: "publication.yaml#/$defs/BrokenLink"}}
      linked_from: {type: array, items: {$ref: "publication.yaml#/$defs/LinkingPage"}}
      workspaces:
        description: The workspaces that the token can name.
        type: array
        items: {$ref: "#/$defs/Workspace"}

  ErrorCode:
    type: string
    enum:
      - invalid_argument
      - limit_exceeded
      - workspace_required
      - unauthorized
      - insufficient_scope
      - unknown_workspace
      - forbidden
      - read_only
      - not_found
      - method_not_allowed
      - slug_taken
      - broken_links
      - unclear_comment
      - still_linked
      - version_conflict
      - no_match
      - confirm_required
      - not_running
      - idempotency_conflict
      - too_large
      - rate_limited
      - internal
      - unavailable

  Workspace:
    type: object
    required: [id, name]
    properties:
      id: {type: string, format: uuid}
      name: {type: string}
