$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Publication:
    description: A note's public page. It shows the note as it was when last published.
    type: object
    required: [id, url, slug, live, display, password_protected, expires_at, domain_id, outdated, published_at, version]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}
      url: {type: string}
      slug: {type: string}
      live: {type: boolean, description: False once it has expired or been taken down.}
      display: {$ref: "#/$defs/Display"}
      password_protected: {type: boolean}
      expires_at: {type: [string, "null"], format: date-time}
      domain_id: {type: [string, "null"], x-record: domain, description: Null for the main address.}
      outdated: {type: boolean, description: The note has changed since.}
      published_at: {$ref: "common.yaml#/$defs/Time", description: When the page last took the note's text.}
      version: {$ref: "common.yaml#/$defs/Version"}
      warning: {$ref: "common.yaml#/$defs/Warning"}

  DisplayChange:
    type: object
    properties:
      title: {type: boolean}
      dates: {type: boolean}
      tags: {type: boolean}
      toc: {type: boolean, description: Table of contents}
      backlinks: {type: boolean}
      indexable: {type: boolean, description: "Open to search engines and listed in indexes, feeds and backlinks"}

  Display:
    description: What a page shows. All but indexable start out true.
    required: [title, dates, tags, toc, backlinks, indexable]
    allOf:
      - $ref: "#/$defs/DisplayChange"

  BrokenLink:
    description: A link or embed that would not work for visitors.
    type: object
    required: [reason]
    properties:
      target: {type: string, description: The name as written. Left out for a token that cannot read notes.}
      id: {type: string, format: uuid, description: "The note or file that it names, if there is one."}
      reason: {$ref: "#/$defs/BrokenReason"}

  BrokenReason:
    description: not_allowed is a file in a project where you are only a viewer.
    type: string
    enum: [missing, unpublished, expired, not_allowed]

  LinkingPage:
    description: A live page that links to another.
    type: object
    required: [id, url]
    properties:
      id: {$ref: "common.yaml#/$defs/NoteID"}
      url: {type: string}
      title: {type: string, description: Left out for a token that cannot read notes.}

  PublicationState:
    type: object
    required: [publication, broken_links]
    properties:
      publication: {$ref: "#/$defs/Publication", x-nullable: true}
      offline: {$ref: "#/$defs/Publication", description: "A page that has been taken down, with the address and the settings that publishing brings back."}
      broken_links:
        description: The links in the note's current text that visitors could not follow.
        type: array
        items: {$ref: "#/$defs/BrokenLink"}
      private_files:
        description: The files that publishing would newly serve, though some of the note's readers cannot see them.
        type: array
        items: {type: string}
      shown_as_code:
        description: The languages of the note's diagrams and queries, which visitors see as code.
        type: array
        items: {type: string}
      warning: {type: string, description: "Why the note's current text would be refused or cut short, if it would."}

  PublicPage:
    description: A live page, with what it makes public.
    allOf:
      - $ref: "#/$defs/Publication"
      - type: object
        required: [title, files]
        properties:
          title: {type: string, description: As it was published.}
          files: {type: array, items: {type: string}, description: The names of the files that it serves.}

  PublicProject:
    description: A project that has an index page.
    type: object
    required: [project_id, name, visibility, url]
    properties:
      project_id: {$ref: "common.yaml#/$defs/ProjectID"}
      name: {type: string}
      visibility: {$ref: "project.yaml#/$defs/Visibility"}
      url: {type: string}

  PublicList:
    allOf:
      - type: object
        required: [publications]
        properties:
          publications: {type: array, items: {$ref: "#/$defs/PublicPage"}}
          projects:
            description: On the first page, for a token that can read projects.
            type: array
            items: {$ref: "#/$defs/PublicProject"}
      - $ref: "common.yaml#/$defs/Page"

  Domain:
    description: A host name that serves some of the workspace's pages.
    type: object
    required: [id, host, verified]
    properties:
      id: {type: string, x-record: domain}
      host: {type: string}
      verified: {type: boolean, description: Only a verified domain can be published on.}

  DomainList:
    type: object
    required: [domains, count]
    properties:
      domains: {type: array, items: {$ref: "#/$defs/Domain"}}
      count: {$ref: "common.yaml#/$defs/Count"}

  PublicationSettings:
    allOf:
      - $ref: "note.yaml#/$defs/NoteInput"
      - type: object
        properties:
          display: {$ref: "#/$defs/DisplayChange", description: What the page shows. Keys left out stay; all but indexable start out true}
          password: {type: string, x-blank: true, description: '4 to 72 characters; "" removes it'}
          expires_at: {type: string, x-blank: true, description: 'ISO 8601 time at which the page goes offline; "" clears it'}
          slug:
            description: The end of the URL, 3 to 80 of a-z, 0-9 and dashes. Random if never set; earlier ones redirect
            type: string
            x-blank: true
          domain_id: {type: string, x-record: domain, x-blank: true, description: 'A verified domain''s id; "" is the main address'}

  PublicationUpdateInput:
    allOf:
      - $ref: "#/$defs/PublicationSettings"
      - type: object
        properties:
          if_version: {$ref: "common.yaml#/$defs/IfVersion"}

  NotesPublishInput:
    allOf:
      - $ref: "#/$defs/PublicationSettings"
      - type: object
        properties:
          if_version: {$ref: "common.yaml#/$defs/IfVersion", x-rest-only: true, description: "Refuse unless the page is at this version, which is 0 if the note has never had one"}
          confirm: {type: boolean, description: Publish even with broken links or a comment that is not closed}

  NotesUnpublishInput:
    allOf:
      - $ref: "note.yaml#/$defs/NoteInput"
      - type: object
        properties:
          confirm_takedown: {type: boolean, description: Take it down even if other pages link to it}

  PublicationsListInput:
    allOf:
      - $ref: "common.yaml#/$defs/Paging"

  DomainsListInput:
    type: object
    properties: {}
