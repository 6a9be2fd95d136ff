# wott's contract fixes the tools' shapes here. What Beryl adds is marked x-rest-only or lives in Project.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  ProjectSummary:
    description: A project as the tools show it.
    type: object
    required:
      [project_id, visibility, project_slug, public_slug, status, enabled, name,
       notebook_count, file_count, storage_bytes, created_at, updated_at]
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID"}
      visibility: {$ref: "#/$defs/Visibility"}
      project_slug: {type: string, description: Unique in the workspace; a rename keeps it.}
      public_slug: {type: [string, "null"]}
      status: {$ref: "#/$defs/ProjectStatus"}
      enabled: {type: boolean}
      name: {type: string}
      description: {type: string}
      notebook_count: {$ref: "common.yaml#/$defs/Count", description: Its notes.}
      file_count: {$ref: "common.yaml#/$defs/Count", description: Its files.}
      storage_bytes: {$ref: "common.yaml#/$defs/Count", description: The size of its note bodies and files.}
      created_at: {$ref: "common.yaml#/$defs/Time"}
      updated_at: {$ref: "common.yaml#/$defs/Time"}

  Project:
    description: A set of records that only its members see.
    allOf:
      - $ref: "#/$defs/ProjectSummary"
      - type: object
        required: [public_url, location, region, country_code, region_code, version]
        properties:
          public_url: {type: [string, "null"], description: "Its index page, unless it is private."}
          location: {type: [string, "null"]}
          region: {type: [string, "null"]}
          country_code: {type: [string, "null"]}
          region_code: {type: [string, "null"]}
          version: {$ref: "common.yaml#/$defs/Version"}
          warning: {$ref: "common.yaml#/$defs/Warning"}

  ProjectList:
    type: object
    required: [projects, count]
    properties:
      projects: {type: array, items: {$ref: "#/$defs/Project"}}
      count: {$ref: "common.yaml#/$defs/Count"}

  ProjectSummaryList:
    type: object
    required: [projects, count]
    properties:
      projects: {type: array, items: {$ref: "#/$defs/ProjectSummary"}}
      count: {$ref: "common.yaml#/$defs/Count"}

  ProjectCreated:
    description: What create_project answers.
    type: object
    required: [project_id, project_slug, project_name]
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID"}
      project_slug: {type: string}
      project_name: {type: string, x-from: name}

  ProjectUpdated:
    description: What update_project answers.
    type: object
    required: [project_id]
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID"}

  Visibility:
    type: string
    enum: [private, unlisted, public]

  ProjectStatus:
    description: A project that is not active is read-only.
    type: string
    enum: [active, suspended, archived]

  ProjectName: {$ref: "common.yaml#/$defs/Title", minLength: 1}
  ProjectDescription: {type: string, x-limit: description, x-blank: true}
  ProjectPlace: {type: [string, "null"], x-limit: title, description: null clears it}

  GetProjectsInput:
    type: object
    properties: {}

  ProjectInput:
    type: object
    required: [project_id]
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID", minLength: 1}

  SearchProjectInput:
    type: object
    required: [query]
    properties:
      query: {$ref: "common.yaml#/$defs/Query", minLength: 1, description: Words from a name or description}
      limit: {type: integer, minimum: 1, maximum: 50, description: The most to return; 20 if left out}

  CreateProjectInput:
    type: object
    required: [name]
    properties:
      name: {$ref: "#/$defs/ProjectName"}
      description: {$ref: "#/$defs/ProjectDescription"}

  UpdateProjectInput:
    allOf:
      - $ref: "#/$defs/ProjectInput"
      - type: object
        properties:
          project_name: {$ref: "#/$defs/ProjectName"}
          description: {$ref: "#/$defs/ProjectDescription"}
          location: {$ref: "#/$defs/ProjectPlace"}
          region: {$ref: "#/$defs/ProjectPlace"}
          country_code: {$ref: "#/$defs/ProjectPlace"}
          region_code: {$ref: "#/$defs/ProjectPlace"}
          status: {$ref: "#/$defs/ProjectStatus", x-rest-only: true}
          visibility: {$ref: "#/$defs/Visibility", description: Changing it also takes publish:notes., x-rest-only: true}
          enabled: {type: boolean, description: A disabled project is read-only., x-rest-only: true}
          if_version: {$ref: "common.yaml#/$defs/IfVersion", x-rest-only: true}
