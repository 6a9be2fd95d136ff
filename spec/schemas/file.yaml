$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  File:
    description: An uploaded file. Notes embed it by name.
    allOf:
      - type: object
        required: [id, name, content_type, size, sha256, parent_id, project_id]
        properties:
          id: {$ref: "common.yaml#/$defs/FileID"}
          name: {type: string}
          content_type: {type: string}
          size: {$ref: "common.yaml#/$defs/Count", description: In bytes.}
          sha256: {type: string, description: "The content's digest, in hex."}
          parent_id: {type: [string, "null"], x-record: note, description: The note that it sits under.}
          project_id: {$ref: "common.yaml#/$defs/OwningProject"}
      - $ref: "common.yaml#/$defs/Stamps"

  FileList:
    allOf:
      - type: object
        required: [files]
        properties:
          files: {type: array, items: {$ref: "#/$defs/File"}}
      - $ref: "common.yaml#/$defs/Page"

  FilesListInput:
    allOf:
      - type: object
        properties:
          project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project's files}
          parent_id: {$ref: "common.yaml#/$defs/NoteID", description: Only those under this note}
      - $ref: "common.yaml#/$defs/Paging"

  FileInput:
    type: object
    required: [id]
    properties:
      id: {$ref: "common.yaml#/$defs/FileID"}

  FilesUploadInput:
    type: object
    required: [name]
    properties:
      name: {$ref: "common.yaml#/$defs/Title", description: "The file's name, with its extension and no folder. It is numbered if a file beside it has that name"}
      unique_name: {type: boolean, description: "Number the name if any file has it, so that ![[name]] shows this one"}
      parent_id: {$ref: "common.yaml#/$defs/NoteID", description: The note to put it under}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}

  FilesCreateInput:
    type: object
    required: [name]
    properties:
      name: {$ref: "common.yaml#/$defs/Title", description: With its extension}
      text: {type: string, x-limit: request, x-blank: true}
      base64: {type: string, x-limit: request, description: In place of text}
      parent_id: {$ref: "common.yaml#/$defs/NoteID", description: The note to put it under}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}
