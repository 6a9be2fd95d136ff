$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  SearchResult:
    description: A record that a search found.
    type: object
    required: [id, type, title, url, snippet]
    properties:
      id: {type: string, format: uuid}
      type: {$ref: "common.yaml#/$defs/Kind"}
      title: {type: string}
      url: {type: string, description: Its page in the web app.}
      path: {type: string, description: Of a note or a file.}
      heading: {type: string, description: The heading that the best match is under.}
      snippet: {type: string, description: Its text around the best match.}

  Corrected: {type: string, description: "Which words were not found as they were spelt, so that near ones were sought."}

  Searchable:
    type: string
    enum: [note, task, routine, project, file]

  Fetched:
    description: A search result in full.
    type: object
    required: [id, type, title, text, url]
    properties:
      id: {type: string, format: uuid}
      type: {$ref: "common.yaml#/$defs/Kind"}
      title: {type: string}
      text: {type: string, description: "A note's body, a task's notes, a routine's steps, a project's description or a file's text."}
      url: {type: string, description: Its page in the web app.}
      notice: {type: string, description: "Of a file: which part text is, or why there is none."}
      next_cursor: {type: string, description: Pass it as cursor for the next page of a file's text.}
      picture: {$ref: "#/$defs/Picture"}

  Picture:
    description: A picture, scaled to what a model takes.
    type: object
    required: [content_type, base64]
    properties:
      content_type: {type: string}
      base64: {type: string}

  FetchInput:
    type: object
    required: [id]
    properties:
      id: {type: string, x-record: record}
      cursor: {$ref: "common.yaml#/$defs/Paging/properties/cursor"}

  SearchResults:
    allOf:
      - type: object
        required: [results]
        properties:
          results: {type: array, items: {$ref: "#/$defs/SearchResult"}, description: Best first.}
          corrected: {$ref: "#/$defs/Corrected"}
          indexing: {$ref: "common.yaml#/$defs/Count", description: "How many records search by meaning has yet to take in, if any. Their words are found already."}
          notice: {type: string, description: "Why it does not go by meaning, if it has found nothing or a person asks."}
      - $ref: "common.yaml#/$defs/Page"

  SearchInput:
    required: [query]
    allOf:
      - type: object
        properties:
          query: {$ref: "common.yaml#/$defs/Query", description: 'Words or a question. Also "a phrase" and -excluded'}
          type: {$ref: "#/$defs/Searchable"}
          project_id: {$ref: "common.yaml#/$defs/ProjectID"}
          tag: {type: string, x-limit: tag}
      - $ref: "common.yaml#/$defs/Paging"
    properties:
      limit: {$ref: "common.yaml#/$defs/Paging/properties/limit", description: Default 20}
