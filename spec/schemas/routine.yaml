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
          run: {$ref: "#/$defs/Run", description: "The run that is going, except in a list."}
          last_run: {$ref: "#/$defs/Run", description: "The last that was finished or stopped, if none is going. Only routines_get has it."}
          warning: {$ref: "common.yaml#/$defs/Warning"}
      - $ref: "common.yaml#/$defs/Stamps"

  Step:
    type: object
    required: [title]
    properties:
      title: {$ref: "common.yaml#/$defs/Title"}
      duration_minutes: {type: integer, x-limit: duration}
      min_minutes: {type: integer, x-limit: duration, description: The least that a late run gives it; default 1}
      optional: {type: boolean, description: A late run may drop it}
      announce: {type: boolean, description: Notify when its time is up}

  Steps: {type: array, items: {$ref: "#/$defs/Step"}, x-limit: steps}

  Run:
    description: One pass through a routine.
    type: object
    required: [id, routine_id, title, status, current_step, steps, started_at, finish_by, ends_at, fits, version]
    properties:
      id: {type: string, x-record: run}
      routine_id: {$ref: "common.yaml#/$defs/RoutineID"}
      title: {type: string}
      status: {$ref: "#/$defs/RunStatus"}
      current_step: {type: [integer, "null"], description: Counted from 1.}
      steps: {type: array, items: {$ref: "#/$defs/RunStep"}, description: The routine's steps when the run began.}
      started_at: {$ref: "common.yaml#/$defs/Time"}
      finish_by: {type: [string, "null"], format: date-time}
      ends_at: {$ref: "common.yaml#/$defs/Time", description: "When it ended, or will if it keeps to the plan."}
      fits: {type: boolean, description: False if ends_at is past finish_by.}
      notice: {type: string, description: "What was shortened or dropped, and by how much the run cannot fit."}
      version: {$ref: "common.yaml#/$defs/Version"}

  RunStatus:
    type: string
    enum: [running, completed, stopped]

  RunStep:
    description: A step of a run.
    allOf:
      - $ref: "#/$defs/Step"
      - type: object
        required: [status]
        properties:
          status: {$ref: "#/$defs/StepStatus"}
          starts_at: {$ref: "common.yaml#/$defs/Time"}
          planned_minutes: {type: integer, description: What the plan gives a step that is still to do.}
          ended_at: {$ref: "common.yaml#/$defs/Time"}

  StepStatus:
    type: string
    enum: [pending, current, done, skipped, dropped]

  RunAction:
    type: string
    enum: [complete, skip, stop]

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
      steps: {$ref: "#/$defs/Steps"}
      project_id: {$ref: "common.yaml#/$defs/NewProject"}

  RoutinesListInput:
    allOf:
      - type: object
        properties:
          project_id: {$ref: "common.yaml#/$defs/ProjectID"}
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
          if_version: {$ref: "common.yaml#/$defs/IfVersion"}

  RoutinesDeleteInput:
    allOf:
      - $ref: "#/$defs/RoutineInput"
      - type: object
        properties:
          if_version: {$ref: "common.yaml#/$defs/IfVersion", x-rest-only: true}

  RoutinesStartInput:
    allOf:
      - $ref: "#/$defs/RoutineInput"
      - type: object
        properties:
          finish_by: {type: string, description: "ISO 8601 date and time, by default in the user's zone"}

  RoutinesAdvanceInput:
    type: object
    required: [id]
    properties:
      id: {$ref: "common.yaml#/$defs/RoutineID", description: The routine's id or its run's}
      action: {$ref: "#/$defs/RunAction", description: Default complete}
      step: {type: integer, x-limit: steps, description: "Refuse unless this step, from 1, is current"}
