$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  ImportOptions:
    type: object
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Put everything in this project}
      dry_run: {type: boolean, description: Only report what would happen}

  ImportObsidianInput:
    allOf:
      - $ref: "#/$defs/ImportOptions"
      - type: object
        properties:
          tasks: {type: boolean, description: "Make a task of each checkbox in these notes, or of each that has the vault's global filter, whatever the workspace has chosen"}

  ImportTodoistInput:
    allOf:
      - $ref: "#/$defs/ImportOptions"
      - type: object
        properties:
          name: {$ref: "common.yaml#/$defs/Title", description: "A single CSV's file name, which names its project"}
          exported_on: {$ref: "common.yaml#/$defs/Day", description: "The day that relative dates count from. By default each file's date, or today"}

  ImportReport:
    description: What an import did, or would do.
    type: object
    required: [summary, dry_run, created, updated, unchanged, conflicts, skipped, remarks]
    properties:
      summary: {type: string}
      dry_run: {type: boolean}
      change_id: {$ref: "common.yaml#/$defs/ChangeID", description: For changes_undo.}
      created: {$ref: "#/$defs/Tally"}
      updated: {$ref: "#/$defs/Tally"}
      unchanged: {$ref: "common.yaml#/$defs/Count"}
      conflicts: {$ref: "common.yaml#/$defs/Count"}
      skipped: {$ref: "common.yaml#/$defs/Count"}
      remarks: {type: array, items: {$ref: "#/$defs/Remark"}, description: "Up to 5,000 of each type."}

  Tally:
    description: How many records there are of each kind.
    type: object
    required: [notes, folders, files, tasks, routines, projects]
    properties:
      notes: {$ref: "common.yaml#/$defs/Count"}
      folders: {$ref: "common.yaml#/$defs/Count"}
      files: {$ref: "common.yaml#/$defs/Count"}
      tasks: {$ref: "common.yaml#/$defs/Count"}
      routines: {$ref: "common.yaml#/$defs/Count"}
      projects: {$ref: "common.yaml#/$defs/Count"}

  Remark:
    description: Something that did not simply come in.
    type: object
    required: [type, source, message]
    properties:
      type: {$ref: "#/$defs/RemarkType"}
      source: {type: string, description: "A path, and for a task its line."}
      message: {type: string}

  RemarkType:
    description: A conflict leaves Beryl's version as it is. What is kept has come in, in another form.
    type: string
    enum: [conflict, skipped, kept, updated]

  ExportInput:
    type: object
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project}

  ExportHeader:
    description: "`export.json`."
    type: object
    required: [format]
    properties:
      format: {type: integer, description: It is 1.}
      exported_at: {$ref: "common.yaml#/$defs/Time"}
      checkboxes: {$ref: "settings.yaml#/$defs/CheckboxSettings"}

  Exported:
    type: object
    required: [id]
    properties:
      id: {type: string, format: uuid}
      version: {$ref: "common.yaml#/$defs/Version"}
      digest: {type: string, description: Tells an import whether it has been edited since the export.}
      created_at: {$ref: "common.yaml#/$defs/Time"}

  ExportedEntry:
    description: An item of `notes.json` or `files.json`.
    required: [path]
    allOf:
      - $ref: "#/$defs/Exported"
      - type: object
        properties:
          path: {type: string, description: "From the top of the vault. It ends in / for a folder alone."}
          title: {$ref: "common.yaml#/$defs/Title", description: "Its own, if its file has another name."}
          project_id: {$ref: "common.yaml#/$defs/ProjectID"}
          tags: {$ref: "common.yaml#/$defs/OwnTags", description: "A note's own, without those in its text."}

  ExportedTask:
    description: An item of `tasks.json`.
    required: [title]
    allOf:
      - $ref: "#/$defs/Exported"
      - $ref: "task.yaml#/$defs/TaskFields"
      - type: object
        properties:
          completed_at: {$ref: "common.yaml#/$defs/Time"}
          previous_id: {$ref: "common.yaml#/$defs/TaskID", description: The task whose completion made this one.}
          series: {$ref: "#/$defs/SeriesPlace"}

  SeriesPlace:
    description: Where a repeating task is in its series.
    type: object
    required: [zone]
    properties:
      zone: {type: string, description: The time zone that the rule runs in.}
      start: {$ref: "common.yaml#/$defs/Time", description: "The first occurrence by that zone's clocks, written as if in UTC."}
      slot: {$ref: "common.yaml#/$defs/Time", description: "This occurrence in the same form, whatever it was rescheduled to."}
      until: {$ref: "common.yaml#/$defs/Time", description: "Its end in the same form, which a text such as \"until March 1\" leaves open."}
      number: {type: integer, minimum: 1, description: Which occurrence this is.}
      timed: {type: boolean, description: Occurrences have a time of day.}
      on_due: {type: boolean, description: The rule gives the deadlines.}

  ExportedRoutine:
    description: An item of `routines.json`.
    required: [title]
    allOf:
      - $ref: "#/$defs/Exported"
      - type: object
        properties:
          title: {$ref: "common.yaml#/$defs/Title"}
          steps: {$ref: "routine.yaml#/$defs/Steps"}
          project_id: {$ref: "common.yaml#/$defs/ProjectID"}

  ExportedProject:
    description: An item of `projects.json`.
    required: [name]
    allOf:
      - $ref: "#/$defs/Exported"
      - type: object
        properties:
          name: {$ref: "project.yaml#/$defs/ProjectName"}
          description: {$ref: "project.yaml#/$defs/ProjectDescription"}
          status: {$ref: "project.yaml#/$defs/ProjectStatus"}
          enabled: {type: boolean}
          location: {$ref: "common.yaml#/$defs/Title"}
          region: {$ref: "common.yaml#/$defs/Title"}
          country_code: {$ref: "common.yaml#/$defs/Title"}
          region_code: {$ref: "common.yaml#/$defs/Title"}
