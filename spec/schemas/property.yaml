$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Where:
    description: >-
      An Obsidian Bases expression, as rating > 6 && categories.contains(link("Books")), file.inFolder("Trips"),
      status == "done", due < today() + "7d", !note["read on"]
    type: string
    x-limit: query

  PropertiesListInput:
    type: object
    properties:
      where: {$ref: "common.yaml#/$defs/Query", description: "Only of these notes, as in notes_list"}
      name: {$ref: "common.yaml#/$defs/Title", description: "Only this one, with 100 values"}

  PropertyUse:
    description: A property of notes.
    type: object
    required: [name, count, type, values]
    properties:
      name: {type: string}
      count: {$ref: "common.yaml#/$defs/Count", description: How many notes have it.}
      type: {type: string, description: "Its commonest: text, number, boolean, date, link, object, a list of one of those, or empty."}
      values: {type: array, items: {type: string}, description: The commonest.}

  PropertyList:
    type: object
    required: [properties, count, total]
    properties:
      properties: {type: array, items: {$ref: "#/$defs/PropertyUse"}, description: The 100 that the most notes have.}
      count: {$ref: "common.yaml#/$defs/Count"}
      total: {$ref: "common.yaml#/$defs/Count"}

  BasesQueryInput:
    required: [id]
    allOf:
      - type: object
        properties:
          id: {type: string, x-record: record, description: "A .base file, or the note that holds source"}
          source: {type: string, x-limit: base, description: The YAML of a base block}
          view: {$ref: "common.yaml#/$defs/Title", description: A view's name. Default the first}
          this_id: {$ref: "common.yaml#/$defs/NoteID", description: "The note that embeds the base, which this then means"}
      - $ref: "common.yaml#/$defs/Paging"

  BaseView:
    description: One view of a base.
    allOf:
      - type: object
        required: [name, type, views, columns, rows]
        properties:
          name: {type: string}
          type: {type: string, description: "table, list, cards, or a plugin's."}
          views: {type: array, items: {type: string}, description: The names of all the base's views.}
          columns: {type: array, items: {$ref: "#/$defs/BaseColumn"}}
          rows: {type: array, items: {$ref: "#/$defs/BaseRow"}}
      - $ref: "common.yaml#/$defs/Page"

  BaseColumn:
    type: object
    required: [key, name]
    properties:
      key: {type: string, description: "The property, as the view names it."}
      name: {type: string}
      summary: {type: string, description: "Over all the rows, as Average: 6.5."}

  BaseRow:
    description: A note or a file.
    type: object
    required: [id, type, title, cells]
    properties:
      id: {type: string, format: uuid}
      type: {$ref: "common.yaml#/$defs/Kind"}
      title: {type: string}
      group: {type: string, description: The value that the view groups it by.}
      image: {$ref: "#/$defs/BaseItem"}
      cells: {type: array, items: {$ref: "#/$defs/BaseCell"}, description: One for each column.}

  BaseCell:
    type: object
    required: [items]
    properties:
      items: {type: array, items: {$ref: "#/$defs/BaseItem"}, description: "A value, or those of a list."}

  BaseItem:
    description: A value as it is shown. One that leads to a note or a file has its id and type.
    type: object
    required: [text]
    properties:
      text: {type: string}
      id: {type: string, format: uuid}
      type: {$ref: "common.yaml#/$defs/Kind"}
      url: {type: string, description: An address on the web.}
      is_image: {type: boolean}
