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
      url: {type: string, description: The record's REST address.}
      snippet: {type: string, description: Its text around the first match.}

  SearchResults:
    allOf:
      - type: object
        required: [results]
        properties:
          results: {type: array, items: {$ref: "#/$defs/SearchResult"}, description: Best first.}
      - $ref: "common.yaml#/$defs/Page"

  SearchInput:
    required: [query]
    allOf:
      - type: object
        properties:
          query: {$ref: "common.yaml#/$defs/Query", description: Words or a question; case and accents do not matter}
      - $ref: "common.yaml#/$defs/Paging"
    properties:
      limit: {$ref: "common.yaml#/$defs/Paging/properties/limit", description: Default 20}
