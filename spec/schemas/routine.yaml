$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Routine:
    description: Steps that are done in the same order again and again.
    allOf:
      - type: object
        required: [id, title, project_id, steps, running_run_id]
        properties:
          id: {$ref: "common.yaml#/$defs/RoutineID"}
          title: {type: string}
          project_id: {$ref: "common.yaml#/$defs/OwningProject"}
          steps: {$ref: "#/$defs/Steps"}
          running_run_id: {type: [string, "null"], x-record: run}
      - $ref: "common.yaml#/$defs/Stamps"

  Step:
    description: One step of a routine.
    type: object
    required: [title]
    properties:
      title: {$ref: "common.yaml#/$defs/Title"}
      duration_minutes: {type: integer, x-limit: duration}

  Steps: {type: array, items: {$ref: "#/$defs/Step"}, x-limit: steps}

  Run:
    description: One pass through a routine.
    type: object
    required: [id, routine_id, steps, started_at, finish_by, version]
    properties:
      id: {type: string, x-record: run}
      routine_id: {$ref: "common.yaml#/$defs/RoutineID"}
      steps: {$ref: "#/$defs/Steps", description: The routine's steps when the run began.}
      started_at: {$ref: "common.yaml#/$defs/Time"}
      finish_by: {type: [string, "null"], format: date-time}
      version: {$ref: "common.yaml#/$defs/Version"}

  RoutineList:
    allOf:
      - type: object
        required: [routines]
        properties:
          routines: {type: array, items: {$ref: "#/$defs/Routine"}}
      - $ref: "common.yaml#/$defs/Page"

  RoutineClearable:
    type: string
    enum: [steps, project_id]

  RoutineFields:
    type: object
    properties:
      title: {$ref: "common.yaml#/$defs/Title"}
      steps: {$ref: "#/$defs/Steps", description: "All the steps, in order"}
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project's members will see it}

  RoutinesListInput:
    allOf:
      - type: object
        properties:
          project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Only this project's routines}
      - $ref: "common.yaml#/$defs/Paging"

  RoutineInput:
    type: object
    required: [id]
    properties:
      id: {$ref: "common.yaml#/$defs/RoutineID"}

  RoutinesCreateInput:
    required: [title]
    allOf:
      - $ref: "#/$defs/RoutineFields"

  RoutinesUpdateInput:
    allOf:
      - $ref: "#/$defs/RoutineInput"
      - $ref: "#/$defs/RoutineFields"
      - type: object
        properties:
          clear: {type: array, items: {$ref: "#/$defs/RoutineClearable"}, description: Fields to empty}

  RoutinesStartInput:
    allOf:
      - $ref: "#/$defs/RoutineInput"
      - type: object
        properties:
          finish_by: {type: string, description: "ISO 8601 date and time, in the user's zone if it has no offset"}
