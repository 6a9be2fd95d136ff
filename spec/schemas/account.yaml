# What a person manages in the app.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  NoInput: {type: object}
  Done: {type: object}
  NameInput:
    type: object
    required: [name]
    properties:
      name: {$ref: "common.yaml#/$defs/Title"}

  Erasure:
    type: object
    required: [erased, files_in_use]
    properties:
      erased: {$ref: "common.yaml#/$defs/Count"}
      files_in_use: {$ref: "common.yaml#/$defs/Count", description: "Files that stay in the trash, because live notes use them."}

  UserSetInput:
    type: object
    properties:
      email: {type: string}
      timezone: {type: string, description: An IANA name}
      password: {type: string, x-blank: true, description: A new one}
      current_password: {type: string, x-blank: true}

  Device:
    description: A token, a browser or a calendar feed.
    type: object
    required: [id, name, scopes, created_at]
    properties:
      id: {type: string, x-record: token}
      name: {type: string}
      scopes: {type: array, items: {$ref: "common.yaml#/$defs/Scope"}}
      workspace_id: {type: string, format: uuid, description: "The one workspace that it reaches, if it is narrowed."}
      projects: {type: array, items: {$ref: "common.yaml#/$defs/ProjectID"}, description: "Those that it is narrowed to, if it is."}
      created_at: {$ref: "common.yaml#/$defs/Time"}
      used_at: {$ref: "common.yaml#/$defs/Time"}
      expires_at: {$ref: "common.yaml#/$defs/Time"}
      scheduled_only: {type: boolean, description: True of a calendar feed without deadlines and coming repeats.}
  CalendarInput:
    type: object
    required: [id]
    properties:
      id: {type: string, x-record: calendar}
  DeviceList:
    type: object
    required: [tokens, browsers, calendars]
    properties:
      tokens: {type: array, items: {$ref: "#/$defs/Device"}}
      revoked: {type: array, items: {$ref: "#/$defs/Device"}, description: "The 50 tokens that were revoked last, of those that were ever used."}
      browsers: {type: array, items: {$ref: "#/$defs/Device"}}
      calendars: {type: array, items: {$ref: "#/$defs/Device"}}
  TokenInput:
    type: object
    required: [id]
    properties:
      id: {type: string, x-record: token}
  TokenCreateInput:
    allOf:
      - $ref: "#/$defs/NameInput"
      - type: object
        properties:
          scopes: {type: array, items: {$ref: "common.yaml#/$defs/Scope"}}
          projects: {type: array, items: {$ref: "common.yaml#/$defs/ProjectID"}, x-limit: projects, description: Narrows it to these}
          expires_in_days: {type: integer, minimum: 1, maximum: 3650, description: Default never}
  NewToken:
    type: object
    required: [token]
    properties:
      token: {type: string}
  NewCalendar:
    type: object
    required: [url]
    properties:
      url: {type: string}

  GroupInput:
    type: object
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID", description: Default the workspace itself}
  Member:
    type: object
    required: [email, role]
    properties:
      email: {type: string}
      role: {$ref: "common.yaml#/$defs/Role"}
  MemberList:
    type: object
    required: [members]
    properties:
      members: {type: array, items: {$ref: "#/$defs/Member"}}
  MemberInput:
    allOf:
      - $ref: "#/$defs/GroupInput"
      - type: object
        required: [email]
        properties:
          email: {type: string}
  MemberAddInput:
    allOf:
      - $ref: "#/$defs/GroupInput"
      - $ref: "#/$defs/Member"

  Invitation:
    type: object
    required: [id, role, expires_at]
    properties:
      id: {type: string, x-record: invitation}
      role: {$ref: "common.yaml#/$defs/Role", description: "In the project if there is one, and otherwise in the workspace."}
      project_id: {$ref: "common.yaml#/$defs/ProjectID"}
      project_name: {type: string, description: Absent if the person is not in it.}
      expires_at: {$ref: "common.yaml#/$defs/Time"}
      url: {type: string, description: Only a new one has it.}
  InvitationList:
    type: object
    required: [invitations]
    properties:
      invitations: {type: array, items: {$ref: "#/$defs/Invitation"}}
  InvitationInput:
    type: object
    required: [id]
    properties:
      id: {type: string, x-record: invitation}
  InvitationCreateInput:
    allOf:
      - $ref: "#/$defs/GroupInput"
      - type: object
        required: [role]
        properties:
          role: {$ref: "common.yaml#/$defs/Role"}

  DomainInput:
    type: object
    required: [id]
    properties:
      id: {type: string, x-record: domain}
  DomainAddInput:
    type: object
    required: [host]
    properties:
      host: {type: string}
  DomainProof:
    description: A TXT record that shows a domain to be the workspace's.
    type: object
    required: [id, name, value]
    properties:
      id: {type: string, x-record: domain}
      name: {type: string}
      value: {type: string}
  DomainProofList:
    type: object
    required: [proofs]
    properties:
      proofs: {type: array, items: {$ref: "#/$defs/DomainProof"}}
