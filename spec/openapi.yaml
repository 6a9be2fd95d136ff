# Every operation of Beryl. An operation's arguments are declared once, as x-input; the generator
# spreads them over path, query and body in the document that the server publishes.
# docs/architecture.md explains the x- keywords.
openapi: 3.1.0
info:
  title: Beryl
  version: "1"
  description: Projects, notes, tasks, routines and files that a person shares with their AI assistants.
  license: {name: MIT, identifier: MIT}
servers:
  - url: /api/v1

x-limits:
  request: {of: A JSON request, max: 8388608, unit: bytes}
  open_request: {of: A request from somebody who is not signed in, max: 65536, unit: bytes}
  note_body: {of: A note's body, max: 5242880, unit: bytes}
  description: {of: A task's notes or a project's description, max: 262144, unit: bytes}
  file: {of: A file, max: 104857600, unit: bytes}
  archive: {of: A zip, max: 4294967296, unit: bytes}
  unpacked: {of: "A zip, once unpacked,", max: 8589934592, unit: bytes}
  archive_list: {of: A zip's list of files, max: 67108864, unit: bytes}
  manifest: {of: A JSON file of an export, max: 134217728, unit: bytes}
  rows: {of: A Todoist CSV, max: 50000, unit: rows}
  table: {of: A Todoist CSV, max: 16777216, unit: bytes}
  title: {of: A title or name, max: 500, unit: characters}
  query: {of: A search query, max: 2000, unit: characters}
  tag: {of: A tag, max: 200, unit: characters}
  tags: {of: A record, max: 200, unit: tags}
  aliases: {of: A note, max: 200, unit: aliases}
  links: {of: A note, max: 10000, unit: different links}
  page: {of: A note that is published, max: 2097152, unit: bytes}
  markup: {of: A note that is published, max: 200000, unit: "lines, table cells and markup characters"}
  nesting: {of: A tree of notes or tasks, max: 64, unit: levels}
  steps: {of: A routine, max: 200, unit: steps}
  duration: {of: A task or step, max: 525600, unit: minutes}
  edits: {of: A call to notes_edit, max: 50, unit: edits}
  batch: {of: A list in a batch, max: 100, unit: items}
  base: {of: A base, max: 65536, unit: bytes}
  task_lines: {of: A note, max: 10000, unit: lines that are tasks}
  sync: {of: A list for sync, max: 1000, unit: items}
  reminders: {of: A task, max: 10, unit: reminders}
  channels: {of: A user, max: 20, unit: devices for reminders}
  file_text: {of: The text that is read from a file, max: 5242880, unit: bytes}
  picture: {of: A picture that is fetched, max: 50000000, unit: pixels}
  undo: {of: An undo by actor, max: 10000, unit: changes}
  idempotency_key: {of: An Idempotency-Key, max: 255, unit: characters}
  projects: {of: A workspace, max: 1000, unit: projects}

# Shapes that are stored in files, and checked as arguments are.
x-documents: [ExportHeader, ExportedEntry, ExportedTask, ExportedRoutine, ExportedProject, CheckboxSettings]

paths:
  /projects:
    get:
      operationId: get_projects
      summary: List projects
      description: List every project that the user is a member of, newest first.
      x-handler: feature/project.List
      x-access: {scopes: [read:projects], role: viewer}
      x-mcp: {hints: &reads {readOnly: true, destructive: false, idempotent: true, openWorld: false}, view: ProjectSummaryList, closed: true}
      x-input: GetProjectsInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/ProjectList"}
    post:
      operationId: create_project
      summary: Create a project
      description: Create a private project that the user owns. Put records in it with project_id.
      x-handler: feature/project.Create
      x-access: {scopes: [write:projects], role: editor, reply: read:projects, wholeWorkspace: true}
      x-mcp: {hints: &adds {readOnly: false, destructive: false, idempotent: false, openWorld: false}, key: project, view: ProjectCreated, closed: true}
      x-input: CreateProjectInput
      x-example: {name: Kitchen garden, description: Four raised beds behind the house.}
      responses:
        "201": {$ref: "#/components/responses/Project"}
  /projects/search:
    get:
      operationId: search_project
      summary: Search projects
      description: Find projects by name and description, best first.
      x-handler: feature/project.Search
      x-access: {scopes: [read:projects], role: viewer}
      x-mcp: {hints: *reads, view: ProjectSummaryList, closed: true}
      x-input: SearchProjectInput
      x-example: {query: garden, limit: 5}
      responses:
        "200": {$ref: "#/components/responses/ProjectList"}
  /projects/{project_id}:
    parameters: [{name: project_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: get_project
      summary: Get a project
      description: One project, with how many notes and files it holds.
      x-handler: feature/project.Get
      x-access: {scopes: [read:projects], role: viewer}
      x-mcp: {hints: *reads, key: project, view: ProjectSummary, closed: true}
      x-input: ProjectInput
      x-example: {project_id: PROJECT_ID}
      responses:
        "200": {$ref: "#/components/responses/Project"}
    patch:
      operationId: update_project
      summary: Update a project
      description: Change a project that the user owns. Send at least one field; the rest stay.
      x-handler: feature/project.Update
      x-access: {scopes: [write:projects], role: owner, reply: read:projects}
      x-mcp: {hints: &sets {readOnly: false, destructive: false, idempotent: true, openWorld: false}, key: project, view: ProjectUpdated, closed: true}
      x-input: UpdateProjectInput
      x-example: {project_id: PROJECT_ID, project_name: Allotment, country_code: PT, region: null}
      responses:
        "200": {$ref: "#/components/responses/Project"}

  /notes:
    get:
      operationId: notes_list
      summary: List notes
      description: >-
        List notes without their bodies, newest first, or find them by title, path or properties (frontmatter; see properties_list).
        Filters combine.
      x-handler: feature/note.List
      x-access: {scopes: [read:notes], role: viewer}
      x-mcp: {hints: *reads, omit: [created_at]}
      x-input: NotesListInput
      x-example: {query: garden, limit: 10}
      responses:
        "200": {$ref: "#/components/responses/NoteList"}
    post:
      operationId: notes_create
      summary: Create a note
      description: Create a note. Titles need not be unique. A folder is a note with children.
      x-handler: feature/note.Create
      x-access: {scopes: [write:notes], role: editor, reply: read:notes}
      x-mcp: {hints: *adds, key: note}
      x-input: NotesCreateInput
      x-example: {title: Seed order, body: "Beans and chard for the [[Garden plan]]. #spring", tags: [shopping]}
      responses:
        "201": {$ref: "#/components/responses/Note"}
  /notes/batch:
    post:
      operationId: notes_batch
      summary: Change several notes
      description: >-
        Create, update, edit, move and delete notes as one change, all or none.
        Items are as for notes_create, notes_update and notes_edit.
      x-handler: feature/note.Batch
      x-access: {scopes: [write:notes], role: editor, reply: own}
      x-mcp: {hints: &alters {readOnly: false, destructive: true, idempotent: false, openWorld: false}}
      x-input: NotesBatchInput
      x-example: {create: [{title: Beans}, {title: Chard, body: "Beside the [[Beans]]."}]}
      responses:
        "200": {$ref: "#/components/responses/NoteBatch"}
  /daily:
    post:
      operationId: notes_daily
      summary: Get or add to the daily note
      description: Get a day's one note, making it from the user's template if need be. With append, add to it.
      x-handler: feature/note.Daily
      x-access: {scopes: [read:notes, write:notes], role: editor, reply: own}
      x-mcp: {hints: *adds, key: note}
      x-input: NotesDailyInput
      x-example: {date: "2027-03-01", append: "- Sowed the beans", project_id: PROJECT_ID}
      responses:
        "200": {$ref: "#/components/responses/Note"}
  /properties:
    get:
      operationId: properties_list
      summary: List properties
      description: The frontmatter properties that notes have, with their types and commonest values, for where in notes_list.
      x-handler: feature/property.List
      x-access: {scopes: [read:notes], role: viewer}
      x-mcp: {hints: *reads}
      x-input: PropertiesListInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/PropertyList"}
  /bases/{id}:
    parameters: &id [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: bases_query
      summary: Run a view of a base
      description: The rows of one view of a base, in the format of Obsidian's Bases.
      x-handler: feature/property.QueryBase
      x-access: {scopes: [read:notes], role: viewer}
      x-input: BasesQueryInput
      x-example: {id: NOTE_ID, source: "filters: file.hasTag(\"marker\")"}
      responses:
        "200": {$ref: "#/components/responses/BaseView"}
  /settings:
    get:
      operationId: settings_get
      summary: Get the settings for notes
      description: Where daily notes go, which checkboxes are tasks, and the user's standing note for assistants.
      x-handler: feature/settings.Get
      x-access: {scopes: [read:notes], role: viewer}
      x-input: NoInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/Settings"}
  /settings/checkboxes:
    post:
      operationId: settings_checkboxes
      summary: Say which checkboxes are tasks
      description: >-
        Choose which checkboxes in the workspace's notes are tasks, and make or trash tasks to match. Only its owner may. Send dry_run first, to see how many.
      x-handler: feature/settings.SetCheckboxes
      x-access: {scopes: [write:notes, write:tasks], role: editor, reply: own, wholeWorkspace: true}
      x-input: CheckboxSettingsInput
      x-example: {mode: all}
      responses:
        "200": {$ref: "#/components/responses/CheckboxOutcome"}
  /notes/{id}/tasks:
    parameters: *id
    get:
      operationId: tasks_query
      summary: Run a tasks block
      description: The tasks that a query of Obsidian's Tasks plugin finds, in its order and groups.
      x-handler: feature/task.Query
      x-access: {scopes: [read:notes, read:tasks], role: viewer}
      x-input: TasksQueryInput
      x-example: {id: NOTE_ID, source: not done}
      responses:
        "200": {$ref: "#/components/responses/TaskGroups"}
  /tree:
    get:
      operationId: notes_tree
      summary: List one level of notes
      description: The notes under a parent, or at the top, by title, with numbers in their order.
      x-handler: feature/note.Tree
      x-access: {scopes: [read:notes], role: viewer}
      x-input: NotesTreeInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/NoteTree"}
  /names:
    get:
      operationId: notes_suggest
      summary: Complete a name
      description: The notes and files whose title holds the words typed or whose alias starts with them, under the folders named before any slash, each with a link that leads to it. After a name and a number sign, that note's headings.
      x-handler: feature/note.Suggest
      x-access: {scopes: [read:notes], role: viewer}
      x-input: NotesSuggestInput
      x-example: {query: gard}
      responses:
        "200": {$ref: "#/components/responses/Suggestions"}
  /tags:
    get:
      operationId: tags_list
      summary: List tags
      description: The 500 most used tags, with how many notes (count) and tasks have each.
      x-handler: feature/tagging.List
      x-access: {anyScope: [read:notes, read:tasks], role: viewer}
      x-mcp: {hints: *reads}
      x-input: TagsListInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/TagList"}
  /tags/rename:
    post:
      operationId: tags_rename
      summary: Rename a tag
      description: Rename, merge or remove a tag and those nested in it, in notes' text and frontmatter and in tasks, as one change.
      x-handler: feature/tagging.Rename
      x-access: {anyScope: [write:notes, write:tasks], role: editor, reply: own}
      x-mcp: {hints: &replaces {readOnly: false, destructive: true, idempotent: true, openWorld: false}}
      x-input: TagsRenameInput
      x-example: {from: marker, to: label}
      responses:
        "200": {$ref: "#/components/responses/Retagging"}
  /notes/{id}:
    parameters: *id
    get:
      operationId: notes_get
      summary: Get a note
      description: One note with its body, or one section of it, and its links and backlinks. A tool call gets a long body in pages.
      x-handler: feature/note.Get
      x-transaction: ReadEach
      x-access: {scopes: [read:notes], role: viewer}
      x-mcp: {hints: *reads, key: note, resource: "aquamarine://notes/{id}"}
      x-input: NotesGetInput
      x-example: {id: NOTE_ID}
      responses:
        "200": {$ref: "#/components/responses/Note"}
    patch:
      operationId: notes_update
      summary: Update a note
      description: >-
        Rename, move or retag a note; links to it are rewritten and its children go along.
        Send only the fields to change. body is the whole text, so prefer notes_edit; edits made since you read it are merged in.
      x-handler: feature/note.Update
      x-access: {scopes: [write:notes], role: editor, reply: read:notes}
      x-mcp: {hints: *replaces, key: note}
      x-input: NotesUpdateInput
      x-example: {id: NOTE_ID, title: Garden plan 2027, clear: [tags]}
      responses:
        "200": {$ref: "#/components/responses/Note"}
    delete:
      operationId: notes_delete
      summary: Delete a note
      description: Move a note and all below it to the trash; changes_undo restores them. Their pages go offline, as in notes_unpublish.
      x-handler: feature/note.Delete
      x-access: {scopes: [write:notes], role: editor, reply: own}
      x-mcp: {hints: *replaces}
      x-input: NotesDeleteInput
      x-example: {id: NOTE_ID}
      responses:
        "200": {$ref: "#/components/responses/Deletion"}
  /notes/{id}/edit:
    parameters: *id
    post:
      operationId: notes_edit
      summary: Edit part of a note
      description: >-
        Apply edits in order, all or none. append and prepend add text as new lines, to the note or to heading's section.
        replace swaps old_text, which must occur exactly once. replace_section swaps all under heading.
        A section includes its subsections. set_property sets frontmatter key to text, read as YAML; "" removes it.
      x-handler: feature/note.Edit
      x-access: {scopes: [read:notes, write:notes], role: editor, reply: own}
      x-mcp: {hints: *alters, key: note}
      x-input: NotesEditInput
      x-example: {id: NOTE_ID, edits: [{op: append, text: "- Order canes"}, {op: set_property, key: status, text: sown}]}
      responses:
        "200": {$ref: "#/components/responses/Note"}

  /notes/{id}/resolve:
    parameters: *id
    get:
      operationId: notes_resolve
      summary: Say where a link leads
      description: Where a link in a note leads, or would if it were written there.
      x-handler: feature/note.Resolve
      x-access: {scopes: [read:notes], role: viewer}
      x-input: NotesResolveInput
      x-example: {id: NOTE_ID, target: Seed order}
      responses:
        "200": {$ref: "#/components/responses/Link"}
  /notes/{id}/related:
    parameters: *id
    get:
      operationId: notes_related
      summary: Find related notes
      description: The notes most like one in meaning, linked or not.
      x-handler: record/search.Related
      x-access: {scopes: [read:notes], role: viewer}
      x-mcp: {hints: *reads}
      x-input: NoteInput
      x-example: {id: NOTE_ID}
      responses:
        "200": {$ref: "#/components/responses/SearchResults"}

  /notes/{id}/tick:
    parameters: *id
    post:
      operationId: notes_tick
      summary: Tick a checkbox
      description: Tick or untick the checkbox that has a text, whatever else has changed in the note.
      x-handler: feature/note.Tick
      x-access: {scopes: [read:notes, write:notes], role: editor, reply: own}
      x-input: NotesTickInput
      x-example: {id: NOTE_ID, text: Order canes, checked: true}
      responses:
        "200": {$ref: "#/components/responses/Note"}

  /notes/{id}/publication:
    parameters: *id
    get:
      operationId: notes_publication_get
      summary: Get a note's publication
      description: A note's public page, or null, and the links that visitors could not follow if it were published now.
      x-handler: feature/publish.Get
      x-access: {scopes: [read:notes], role: viewer}
      x-mcp: {hints: *reads}
      x-input: NoteInput
      x-example: {id: NOTE_ID}
      responses:
        "200": {$ref: "#/components/responses/PublicationState"}
    patch:
      operationId: notes_publication_update
      summary: Change a page's settings
      description: Change a published note's settings, and leave its page's text as it is.
      x-handler: feature/publish.Configure
      x-access: {scopes: [publish:notes], role: editor, reply: own}
      x-input: PublicationUpdateInput
      x-example: {id: NOTE_ID, password: runner beans, expires_at: "2099-01-01T00:00"}
      responses:
        "200": {$ref: "#/components/responses/Publication"}
  /notes/{id}/publish:
    parameters: *id
    post:
      operationId: notes_publish
      summary: Publish a note
      description: >-
        Put a note's current text and the files that it uses on the web, without its frontmatter and comments.
        Later edits stay private until it is published again, which keeps the URL and the settings not sent.
        If visitors could not follow some links, it fails with their list until confirm is true.
      x-handler: feature/publish.Publish
      x-access: {scopes: [publish:notes], role: editor, reply: own}
      x-mcp: {hints: &exposes {readOnly: false, destructive: true, idempotent: true, openWorld: true}}
      x-input: NotesPublishInput
      x-example: {id: NOTE_ID, display: {toc: false}, confirm: true}
      responses:
        "200": {$ref: "#/components/responses/PublicationState"}
  /notes/{id}/unpublish:
    parameters: *id
    post:
      operationId: notes_unpublish
      summary: Take a page down
      description: >-
        Take a note's page offline. If other pages link to it, it fails with their list until
        confirm_takedown is true. Publishing again brings back its URL and settings.
      x-handler: feature/publish.Unpublish
      x-access: {scopes: [publish:notes], role: editor, reply: own}
      x-mcp: {hints: *exposes}
      x-input: NotesUnpublishInput
      x-example: {id: NOTE_ID}
      responses:
        "200": {$ref: "#/components/responses/PublicationState"}
  /publications:
    get:
      operationId: publications_list
      summary: List what is public
      description: List the pages that are online now with the files that they serve, and the projects that have an index page.
      x-handler: feature/publish.List
      x-access: {scopes: [read:notes], role: viewer}
      x-mcp: {hints: *reads}
      x-input: PublicationsListInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/PublicList"}
  /domains:
    get:
      operationId: domains_list
      summary: List custom domains
      description: List the workspace's custom domains, for domain_id in notes_publish. Only a person can add one.
      x-handler: feature/domain.List
      x-access: {scopes: [publish:notes], role: viewer}
      x-mcp: {hints: *reads}
      x-input: DomainsListInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/DomainList"}
    post:
      operationId: domain_add
      summary: Add a custom domain
      description: Add a domain that is yet to be verified.
      x-handler: feature/domain.AddOwn
      x-access: {login: true, role: owner}
      x-input: DomainAddInput
      x-example: {host: HOST}
      responses:
        "201": {$ref: "#/components/responses/DomainProof"}

  /tasks:
    get:
      operationId: tasks_list
      summary: List tasks
      description: >-
        List top-level tasks with their subtasks, newest first, done ones too unless open or status is sent.
        The other filters, but for date and project_id, also find subtasks, as does a sort by priority or due.
      x-handler: feature/task.List
      x-access: {scopes: [read:tasks], role: viewer}
      x-mcp: {hints: *reads, omit: &stamps [created_at, updated_at]}
      x-input: TasksListInput
      x-example: {status: planned, date: "2027-03-01"}
      responses:
        "200": {$ref: "#/components/responses/TaskList"}
    post:
      operationId: tasks_create
      summary: Create a task
      description: Create a task. It is planned if it has scheduled_at, and otherwise goes to the inbox.
      x-handler: feature/task.Create
      x-access: {scopes: [write:tasks], role: editor, reply: read:tasks}
      x-mcp: {hints: *adds, key: task, omit: [notes]}
      x-input: TasksCreateInput
      x-example: {title: Sow the beans, scheduled_at: "2027-03-01T09:30", duration_minutes: 45, priority: 2}
      responses:
        "201": {$ref: "#/components/responses/Task"}
  /tasks/quick:
    get:
      operationId: tasks_quick_preview
      summary: Read a line as quick add would
      description: The arguments of tasks_create that a typed line stands for, and which of its words gave them. Nothing is stored.
      x-handler: feature/task.PreviewQuickAdd
      x-access: {anyScope: [read:tasks, write:tasks], role: viewer}
      x-input: TasksQuickAddInput
      x-example: {line: "Water the beans tomorrow 9:00 #marker p1"}
      responses:
        "200": {$ref: "#/components/responses/QuickAddReading"}
    post:
      operationId: tasks_quick_add
      summary: Create a task from a typed line
      description: >-
        Create a task from one line, which may hold a date, a time, a repeat, a priority and tags.
        With read:projects, a tag that is a project's name puts the task in that project.
      x-handler: feature/task.QuickAdd
      x-access: {scopes: [write:tasks], role: editor, reply: read:tasks}
      x-input: TasksQuickAddInput
      x-example: {line: "Water the beans tomorrow 9:00 #garden p1"}
      responses:
        "201": {$ref: "#/components/responses/Task"}
  /tasks/batch:
    post:
      operationId: tasks_batch
      summary: Change several tasks
      description: Create, update and complete tasks as one change, all or none. Items are as for tasks_create and tasks_update.
      x-handler: feature/task.Batch
      x-access: {scopes: [write:tasks], role: editor, reply: own}
      x-mcp: {hints: *alters, omit: [notes, created_at, updated_at]}
      x-input: TasksBatchInput
      x-example: {create: [{title: Buy canes}, {title: Tie in the beans, repeat: every saturday}]}
      responses:
        "200": {$ref: "#/components/responses/TaskBatch"}
  /tasks/{id}:
    parameters: *id
    get:
      operationId: tasks_get
      summary: Get a task
      description: One task with its subtasks.
      x-handler: feature/task.Get
      x-access: {scopes: [read:tasks], role: viewer}
      x-mcp: {hints: *reads, key: task, resource: "aquamarine://tasks/{id}"}
      x-input: TaskInput
      x-example: {id: TASK_ID}
      responses:
        "200": {$ref: "#/components/responses/Task"}
    patch:
      operationId: tasks_update
      summary: Update a task
      description: >-
        Change a task. Send only the fields to change.
        scheduled_at moves one occurrence of a repeating task; with repeat it moves the series.
      x-handler: feature/task.Update
      x-access: {scopes: [write:tasks], role: editor, reply: read:tasks}
      x-mcp: {hints: *replaces, key: task, omit: [notes]}
      x-input: TasksUpdateInput
      x-example: {id: TASK_ID, due_on: "2027-03-15", clear: [scheduled_at]}
      responses:
        "200": {$ref: "#/components/responses/Task"}
    delete:
      operationId: tasks_delete
      summary: Delete a task
      description: Move a task and its subtasks to the trash; changes_undo restores them.
      x-handler: feature/task.Delete
      x-access: {scopes: [write:tasks], role: editor, reply: own}
      x-mcp: {hints: *replaces}
      x-input: TaskActionInput
      x-example: {id: TASK_ID}
      responses:
        "200": {$ref: "#/components/responses/Deletion"}
  /tasks/{id}/complete:
    parameters: *id
    post:
      operationId: tasks_complete
      summary: Complete a task
      description: Mark a task done, but not its subtasks. If it repeats, this makes the next one.
      x-handler: feature/task.Complete
      x-access: {scopes: [write:tasks], role: editor, reply: read:tasks}
      x-mcp: {hints: *sets, key: task}
      x-input: TaskActionInput
      x-example: {id: TASK_ID}
      responses:
        "200": {$ref: "#/components/responses/Task"}
  /tasks/{id}/snooze:
    parameters: *id
    post:
      operationId: tasks_snooze
      summary: Be reminded of a task again
      description: Remind the user of a task in some minutes, unless it is done by then. The task stays as it is.
      x-handler: feature/task.Snooze
      x-access: {scopes: [write:tasks], role: editor, reply: own}
      x-input: TasksSnoozeInput
      x-example: {id: TASK_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /tasks/{id}/reopen:
    parameters: *id
    post:
      operationId: tasks_reopen
      summary: Reopen a task
      description: Mark a task not done. If it repeats, an untouched next one is taken back.
      x-handler: feature/task.Reopen
      x-access: {scopes: [write:tasks], role: editor, reply: read:tasks}
      x-mcp: {hints: *sets, key: task}
      x-input: TaskActionInput
      x-example: {id: TASK_ID}
      responses:
        "200": {$ref: "#/components/responses/Task"}

  /routines:
    get:
      operationId: routines_list
      summary: List routines
      description: List routines with their steps, newest first.
      x-handler: feature/routine.List
      x-access: {scopes: [read:routines], role: viewer}
      x-mcp: {hints: *reads}
      x-input: RoutinesListInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/RoutineList"}
    post:
      operationId: routines_create
      summary: Create a routine
      description: Create a routine, a list of timed steps that can be started again and again.
      x-handler: feature/routine.Create
      x-access: {scopes: [write:routines], role: editor, reply: read:routines}
      x-mcp: {hints: *adds, key: routine}
      x-input: RoutinesCreateInput
      x-example:
        title: Morning round
        steps: [{title: Water the beds, duration_minutes: 10}, {title: Open the greenhouse, duration_minutes: 2}]
      responses:
        "201": {$ref: "#/components/responses/Routine"}
  /routines/{id}:
    parameters: *id
    get:
      operationId: routines_get
      summary: Get a routine
      description: One routine with its steps, and its run if one is going.
      x-handler: feature/routine.Get
      x-access: {scopes: [read:routines], role: viewer}
      x-mcp: {hints: *reads, key: routine, resource: "aquamarine://routines/{id}"}
      x-input: RoutineInput
      x-example: {id: ROUTINE_ID}
      responses:
        "200": {$ref: "#/components/responses/Routine"}
    patch:
      operationId: routines_update
      summary: Update a routine
      description: Change a routine. steps replaces all its steps; a run that is going keeps the ones it began with.
      x-handler: feature/routine.Update
      x-access: {scopes: [write:routines], role: editor, reply: read:routines}
      x-mcp: {hints: *replaces, key: routine}
      x-input: RoutinesUpdateInput
      x-example: {id: ROUTINE_ID, steps: [{title: Water the beds, duration_minutes: 15}]}
      responses:
        "200": {$ref: "#/components/responses/Routine"}
    delete:
      operationId: routines_delete
      summary: Delete a routine
      description: Move a routine to the trash; changes_undo restores it.
      x-handler: feature/routine.Delete
      x-access: {scopes: [write:routines], role: editor, reply: own}
      x-mcp: {hints: *replaces}
      x-input: RoutinesDeleteInput
      x-example: {id: ROUTINE_ID}
      responses:
        "200": {$ref: "#/components/responses/Deletion"}
  /routines/{id}/start:
    parameters: *id
    post:
      operationId: routines_start
      summary: Start a routine
      description: Start a run now, or answer the one that is going. Steps shrink or drop to meet finish_by.
      x-handler: feature/routine.Start
      x-access: {scopes: [write:routines], role: editor, reply: read:routines}
      x-mcp: {hints: *sets, key: run}
      x-input: RoutinesStartInput
      x-example: {id: ROUTINE_ID, finish_by: "2027-03-01T08:00"}
      responses:
        "200": {$ref: "#/components/responses/Run"}
  /routines/{id}/advance:
    parameters: *id
    post:
      operationId: routines_advance
      summary: Advance a run
      description: Complete or skip a run's current step, or stop the run. Answers the new plan.
      x-handler: feature/routine.Advance
      x-access: {scopes: [write:routines], role: editor, reply: read:routines}
      x-mcp: {hints: *adds, key: run}
      x-input: RoutinesAdvanceInput
      x-example: {id: ROUTINE_ID, action: skip}
      responses:
        "200": {$ref: "#/components/responses/Run"}

  /agenda:
    get:
      operationId: agenda
      summary: Get a day's agenda
      description: >-
        Start here to plan a day: the time and zone, the open tasks that are overdue, due or scheduled, their clashes,
        the daily note and running routines. Undated tasks are in tasks_list's inbox.
      x-handler: feature/agenda.Get
      x-access: {anyScope: [read:notes, read:tasks, read:routines], role: viewer}
      x-mcp: {hints: *reads, omit: *stamps}
      x-input: AgendaInput
      x-example: {date: "2027-03-01"}
      responses:
        "200": {$ref: "#/components/responses/Agenda"}

  /changes:
    get:
      operationId: changes_list
      summary: List changes
      description: Who changed what and when, with diffs, newest first.
      x-handler: feature/activity.List
      x-access: {anyScope: &readsAny [read:notes, read:tasks, read:routines, read:projects], role: viewer}
      x-mcp: {hints: *reads}
      x-input: ChangesListInput
      x-example: {since: "2020-01-01", limit: 10}
      responses:
        "200": {$ref: "#/components/responses/ChangeList"}
  /changes/undo:
    post:
      operationId: changes_undo
      summary: Undo changes
      description: >-
        Undo one change by id, or all that an actor did since a time. Later edits are kept, and what cannot be undone is reported.
        A step that would expose more, such as a page back online, needs id. An undo can be undone.
      x-handler: feature/undo.Undo
      x-access: {anyScope: [write:notes, publish:notes, write:tasks, write:routines, write:projects], role: editor, reply: own}
      x-mcp: {hints: {readOnly: false, destructive: true, idempotent: false, openWorld: true}}
      x-input: ChangesUndoInput
      x-example: {id: CHANGE_ID}
      responses:
        "200": {$ref: "#/components/responses/UndoReport"}
  /changes/restore:
    post:
      operationId: changes_restore
      summary: Restore a version
      description: Give a record the title, text and other content that it had at a version, whatever came since. It stays where it is.
      x-handler: feature/undo.Restore
      x-access: {anyScope: [write:notes, write:tasks, write:routines, write:projects], role: editor, reply: own}
      x-mcp: {hints: *replaces}
      x-input: ChangesRestoreInput
      x-example: {record_id: NOTE_ID, version: 1}
      responses:
        "200": {$ref: "#/components/responses/Restoration"}
  /feed:
    get:
      operationId: feed
      summary: Follow what changes
      description: The notes, files, tasks, routines and projects that have changed for the caller since a cursor, oldest change first.
      x-handler: record/feed.Follow
      x-transaction: Write
      x-access: {anyScope: *readsAny, role: viewer}
      x-input: FeedInput
      x-example: {limit: 100}
      responses:
        "200": {$ref: "#/components/responses/Feed"}
  /sync/changes:
    get:
      operationId: sync_changes
      summary: Follow what changes, for a folder on disk
      description: The feed of notes and files, with all that beryl sync needs to place them.
      x-handler: transfer/mirror.Changes
      x-transaction: Write
      x-access: {scopes: [read:notes], role: viewer}
      x-input: SyncChangesInput
      x-example: {limit: 100, project_id: PROJECT_ID}
      responses:
        "200": {$ref: "#/components/responses/SyncChanges"}
  /sync/notes:
    get:
      operationId: sync_read
      summary: Read notes for a folder on disk
      description: Some notes with their bodies, which may have 16 MiB in all.
      x-handler: transfer/mirror.Read
      x-access: {scopes: [read:notes], role: viewer}
      x-input: SyncReadInput
      x-example: {ids: [NOTE_ID]}
      responses:
        "200": {$ref: "#/components/responses/SyncEntries"}
  /sync/push:
    post:
      operationId: sync_push
      summary: Store what has changed in a folder on disk
      description: >-
        Make, merge, rename, move and delete notes and files, in order and as one change. Each item stands or falls alone.
        An edit brings a note back from the trash, and a delete leaves one that has been edited.
      x-handler: transfer/mirror.Push
      x-access: {scopes: [read:notes, write:notes], role: editor, reply: own}
      x-input: SyncPushInput
      x-example: {items: [{name: Seeds.md, body: Beans}], project_id: PROJECT_ID}
      responses:
        "200": {$ref: "#/components/responses/SyncOutcomes"}
  /sync/files:
    post:
      operationId: sync_upload
      summary: Store a file from a folder on disk
      description: Store the request's body as a file under its own name, in the place of another if one is named.
      x-handler: transfer/mirror.Upload
      x-access: {scopes: [read:notes, write:notes], role: editor, reply: own}
      x-input: SyncUploadInput
      x-example: {name: beds.png, project_id: PROJECT_ID}
      x-upload: file
      requestBody: &upload
        required: true
        content: &bytes
          "*/*": {schema: {type: string, format: binary}}
      responses:
        "200": {$ref: "#/components/responses/SyncOutcome"}
  /trash:
    get:
      operationId: trash_list
      summary: List the trash
      description: What was deleted, last first, each with the change to undo. Only a person can empty the trash.
      x-handler: record/trash.List
      x-access: {anyScope: *readsAny, role: viewer}
      x-mcp: {hints: *reads}
      x-input: TrashListInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/TrashList"}

  /search:
    get:
      operationId: search
      summary: Search everything
      description: Search notes, files, tasks, projects and routines by words and meaning, best first.
      x-handler: record/search.Everything
      x-access: {anyScope: *readsAny, role: viewer}
      x-mcp: {hints: *reads}
      x-input: SearchInput
      x-example: {query: garden}
      responses:
        "200": {$ref: "#/components/responses/SearchResults"}
  /search/{id}:
    parameters: *id
    get:
      operationId: fetch
      summary: Fetch a result
      description: The text of a search result or of any file, such as a PDF. A picture comes as an image. A note's links have its files' ids.
      x-handler: feature/fetch.Fetch
      x-access: {anyScope: *readsAny, role: viewer}
      x-mcp: {hints: *reads, omit: [picture]}
      x-input: FetchInput
      x-example: {id: NOTE_ID}
      responses:
        "200": {$ref: "#/components/responses/Fetched"}

  /files:
    get:
      operationId: files_list
      summary: List files
      description: List pictures, PDFs and other files, newest first. fetch reads one, and search finds one by name or text.
      x-handler: feature/file.List
      x-access: {scopes: [read:notes], role: viewer}
      x-mcp: {hints: *reads, omit: [sha256, updated_at]}
      x-input: FilesListInput
      x-example: {project_id: PROJECT_ID}
      responses:
        "200": {$ref: "#/components/responses/FileList"}
    post:
      operationId: files_upload
      summary: Upload a file
      description: >-
        Store the request's body as a file. Its type comes from Content-Type,
        or else from the name's extension.
      x-handler: feature/file.Upload
      x-access: {scopes: [write:notes], role: editor, reply: read:notes}
      x-input: FilesUploadInput
      x-example: {name: beds.png, project_id: PROJECT_ID}
      x-upload: file
      requestBody: *upload
      responses:
        "201": {$ref: "#/components/responses/File"}
  /files/create:
    post:
      operationId: files_create
      summary: Save a file
      description: Save a file from text or base64. A note shows it with ![[name]]; take the name from the reply.
      x-handler: feature/file.Create
      x-access: {scopes: [write:notes], role: editor, reply: read:notes}
      x-mcp: {hints: *adds, key: file}
      x-input: FilesCreateInput
      x-example: {name: beds.csv, text: "bed,crop\n1,beans\n", project_id: PROJECT_ID}
      responses:
        "201": {$ref: "#/components/responses/File"}
  /files/{id}:
    parameters: *id
    get:
      operationId: files_get
      summary: Get a file's details
      description: One file's name, type, size and digest.
      x-handler: feature/file.Get
      x-access: {scopes: [read:notes], role: viewer}
      x-input: FileInput
      x-example: {id: FILE_ID}
      responses:
        "200": {$ref: "#/components/responses/File"}
    delete:
      operationId: files_delete
      summary: Delete a file
      description: Move a file to the trash; changes_undo restores it. If a live page serves it, this also takes publish:notes.
      x-handler: feature/file.Delete
      x-access: {scopes: [write:notes], role: editor, reply: own}
      x-mcp: {hints: *replaces}
      x-input: FileInput
      x-example: {id: FILE_ID}
      responses:
        "200": {$ref: "#/components/responses/Deletion"}
  /files/{id}/content:
    parameters: *id
    get:
      operationId: files_download
      summary: Download a file
      description: The file's bytes, or one Range of them, always as a sandboxed attachment.
      x-ranges: true
      x-handler: feature/file.Download
      x-access: {scopes: [read:notes], role: viewer}
      x-input: FileInput
      x-example: {id: FILE_ID}
      responses:
        "200":
          description: The bytes that were uploaded.
          headers: &attachment
            Content-Disposition: {required: true, schema: {type: string}}
          content: *bytes

  /import/obsidian:
    post:
      operationId: import_obsidian
      summary: Import an Obsidian vault
      description: >-
        Import the zip in the request's body, as one change. Tasks, routines and projects in it
        also take their write scopes.
      x-handler: transfer/obsidian.Import
      x-access: {scopes: [write:notes], role: editor, reply: own}
      x-input: ImportObsidianInput
      x-example: {project_id: PROJECT_ID}
      x-upload: archive
      requestBody: *upload
      responses:
        "200": {$ref: "#/components/responses/ImportReport"}
  /import/todoist:
    post:
      operationId: import_todoist
      summary: Import from Todoist
      description: >-
        Import the CSV or the backup zip in the request's body, as one change. Without project_id
        each file becomes a project, which also takes write:projects.
      x-handler: transfer/todoist.Import
      x-access: {scopes: [write:tasks], role: editor, reply: own}
      x-input: ImportTodoistInput
      x-example: {name: Home.csv, project_id: PROJECT_ID}
      x-upload: archive
      requestBody: *upload
      responses:
        "200": {$ref: "#/components/responses/ImportReport"}
  /export:
    get:
      operationId: export
      summary: Export as an Obsidian vault
      description: A zip of the families that the token reads, as they were at one moment.
      x-handler: transfer/export.Export
      x-access: {anyScope: [read:notes, read:tasks, read:routines, read:projects], role: viewer}
      x-input: ExportInput
      x-example: {project_id: PROJECT_ID}
      responses:
        "200":
          description: The vault.
          headers: *attachment
          content:
            application/zip: {schema: {type: string, format: binary}}

  # What only a person can do, in the app.
  /trash/empty:
    post:
      operationId: trash_empty
      summary: Empty the trash
      description: Erase, with their history, the deleted records in the places that the person owns.
      x-handler: record/trash.EmptyOwn
      x-access: {login: true, role: editor}
      x-input: NoInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/Erasure"}
  /profile:
    post:
      operationId: user_set
      summary: Change the profile
      description: A new email or password takes the current password. A new password signs the person's other browsers out.
      x-handler: identity/session.SetProfile
      x-access: &anybody {login: true, role: viewer}
      x-input: UserSetInput
      x-example: {timezone: Europe/Lisbon}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /tokens:
    get:
      operationId: token_list
      summary: List devices
      description: The person's tokens, browsers and calendar feeds, in every workspace.
      x-handler: identity/session.ListDevices
      x-access: *anybody
      x-input: NoInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/DeviceList"}
    post:
      operationId: token_create
      summary: Make a token
      description: Make a token for the person in this workspace. It is shown only here.
      x-handler: identity/session.CreateToken
      x-access: *anybody
      x-input: TokenCreateInput
      x-example: {name: Laptop, scopes: ["read:notes"]}
      responses:
        "201": {$ref: "#/components/responses/NewToken"}
  /tokens/{id}:
    parameters: *id
    delete:
      operationId: token_revoke
      summary: Revoke a device
      description: End one of the person's tokens, browsers or calendar feeds at once.
      x-handler: identity/session.Revoke
      x-access: *anybody
      x-input: TokenInput
      x-example: {id: TOKEN_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /calendars:
    post:
      operationId: calendar_create
      summary: Make a calendar feed
      description: Make the address of a feed of the person's planned tasks and deadlines. It is shown only here.
      x-handler: identity/session.CreateCalendar
      x-access: *anybody
      x-input: NameInput
      x-example: {name: Phone}
      responses:
        "201": {$ref: "#/components/responses/NewCalendar"}
  /calendars/{id}/widen:
    parameters: *id
    post:
      operationId: calendar_widen
      summary: Put deadlines and repeats in a feed
      description: Have a calendar feed that shows only scheduled tasks show deadlines and coming repeats too.
      x-handler: identity/session.WidenCalendar
      x-access: *anybody
      x-input: CalendarInput
      x-example: {id: CALENDAR_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /reminders:
    get:
      operationId: reminders_get
      summary: Get the settings for reminders
      description: When the person is reminded, and on which devices.
      x-handler: identity/session.GetReminders
      x-access: *anybody
      x-input: NoInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/ReminderSettings"}
    post:
      operationId: reminders_set
      summary: Say when to be reminded
      description: Set the usual lead time and the time of the summary.
      x-handler: identity/session.SetReminders
      x-access: *anybody
      x-input: ReminderChoices
      x-example: {usual_reminder: 30m, summary_at: "07:30"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /channels:
    post:
      operationId: channel_add
      summary: Add a device for reminders
      description: Send reminders to a browser or an address too.
      x-handler: identity/session.AddChannel
      x-access: *anybody
      x-input: ChannelAddInput
      x-example: {address: "https://ntfy.example.org/beryl"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /channels/{id}:
    parameters: *id
    delete:
      operationId: channel_remove
      summary: Remove a device for reminders
      description: Send no more reminders there.
      x-handler: identity/session.RemoveChannel
      x-access: *anybody
      x-input: ChannelInput
      x-example: {id: CHANNEL_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /channels/{id}/test:
    parameters: *id
    post:
      operationId: channel_test
      summary: Send a test reminder
      description: Send one to a device within a moment.
      x-handler: identity/session.TestChannel
      x-access: *anybody
      x-input: ChannelInput
      x-example: {id: CHANNEL_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /workspace:
    post:
      operationId: workspace_rename
      summary: Rename the workspace
      description: Give the workspace another name.
      x-handler: identity/session.RenameWorkspace
      x-access: &anOwner {login: true, role: owner}
      x-input: NameInput
      x-example: {name: Home}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /settings/daily:
    post:
      operationId: settings_daily
      summary: Say where daily notes go
      description: Set the folder, the name's format, the template and the project of the workspace's daily notes.
      x-handler: feature/settings.SetDaily
      x-access: {login: true, role: owner, workspaceRole: owner}
      x-input: DailySettings
      x-example: {folder: Journal, format: YYYY-MM-DD dddd, template: Templates/Day}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /settings/standing:
    post:
      operationId: settings_standing
      summary: Choose the standing note
      description: Choose the note that the person's assistants are pointed to when they connect, or none.
      x-handler: feature/settings.SetStanding
      x-access: *anybody
      x-input: StandingInput
      x-example: {id: NOTE_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /members:
    get:
      operationId: member_list
      summary: List members
      description: Who is in the workspace, or in a project. A guest learns of nobody else in the workspace.
      x-handler: identity/session.ListMembers
      x-access: *anybody
      x-input: GroupInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/MemberList"}
    post:
      operationId: member_add
      summary: Set a member's role
      description: Give somebody who is in the workspace a role there, or in a project. Only an invitation brings others in.
      x-handler: identity/session.SetMember
      x-access: &aHost {login: true, role: owner, wholeWorkspace: true}
      x-input: MemberAddInput
      x-example: {email: EMAIL, role: editor}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /members/remove:
    post:
      operationId: member_remove
      summary: Remove a member
      description: Take somebody out of the workspace, or out of a project. Their tokens lose sight of it.
      x-handler: identity/session.RemoveMember
      x-access: *aHost
      x-input: MemberInput
      x-example: {email: EMAIL}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /members/leave:
    post:
      operationId: member_leave
      summary: Leave
      description: Leave the workspace, or a project. Its last owner cannot.
      x-handler: identity/session.Leave
      x-access: *anybody
      x-input: GroupInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /invitations:
    get:
      operationId: invitation_list
      summary: List invitations
      description: The workspace's invitations that are still open.
      x-handler: identity/session.ListInvitations
      x-access: *anOwner
      x-input: NoInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/InvitationList"}
    post:
      operationId: invitation_create
      summary: Invite somebody
      description: >-
        Make a link that gives one person a role in the workspace, or in a project as a guest.
        It works once, within a week, and is shown only here.
      x-handler: identity/session.Invite
      x-access: {login: true, role: owner, workspaceRole: owner}
      x-input: InvitationCreateInput
      x-example: {role: viewer}
      responses:
        "201": {$ref: "#/components/responses/Invitation"}
  /invitations/{id}:
    parameters: *id
    delete:
      operationId: invitation_delete
      summary: Withdraw an invitation
      description: End an invitation's link.
      x-handler: identity/session.Uninvite
      x-access: *anOwner
      x-input: InvitationInput
      x-example: {id: INVITATION_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /domains/proofs:
    get:
      operationId: domain_proofs
      summary: List the domains' proofs
      description: The TXT record that each unverified domain needs.
      x-handler: feature/domain.ListProofs
      x-access: *anOwner
      x-input: NoInput
      x-example: {}
      responses:
        "200": {$ref: "#/components/responses/DomainProofList"}
  /domains/{id}:
    parameters: *id
    delete:
      operationId: domain_remove
      summary: Remove a custom domain
      description: Remove a domain. Its pages go back to the main address.
      x-handler: feature/domain.RemoveOwn
      x-access: *anOwner
      x-input: DomainInput
      x-example: {id: DOMAIN_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}
  /domains/{id}/verify:
    parameters: *id
    post:
      operationId: domain_verify
      summary: Verify a custom domain
      description: Look in DNS for the domain's TXT record.
      x-handler: feature/domain.VerifyOwn
      x-access: *anOwner
      x-input: DomainInput
      x-example: {id: DOMAIN_ID}
      responses:
        "200": {$ref: "#/components/responses/Done"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "Made by `beryl token create`."}
    login: {type: apiKey, in: cookie, name: beryl_login, description: "A person's login in the app. No token can use these operations."}
  parameters:
    Workspace:
      name: X-Aquamarine-Account
      in: header
      description: The workspace's id. Needed when the token can reach more than one.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: Any text. For a day, the same call with the same key and token gets the first reply and changes nothing.
      schema: {type: string}
    IfMatch:
      name: If-Match
      in: header
      description: The record's ETag. It works as if_version does, and a stale write gets 412.
      schema: {type: string}
    Range:
      name: Range
      in: header
      description: One range of bytes, such as bytes=0-1023. The reply is then 206, or 416 if the file has no such range.
      schema: {type: string}
  headers:
    ETag:
      description: The record's version, in quotes.
      schema: {type: string}
    Beryl-Change-Id:
      description: The change that the write made, if any, for changes_undo.
      schema: {type: string, format: uuid}
  responses:
    Project:
      description: The project.
      content: {application/json: {schema: {$ref: "schemas/project.yaml#/$defs/Project"}}}
    ProjectList:
      description: The projects.
      content: {application/json: {schema: {$ref: "schemas/project.yaml#/$defs/ProjectList"}}}
    Note:
      description: The note.
      content: {application/json: {schema: {$ref: "schemas/note.yaml#/$defs/Note"}}}
    NoteList:
      description: A page of notes.
      content: {application/json: {schema: {$ref: "schemas/note.yaml#/$defs/NoteList"}}}
    NoteBatch:
      description: The notes.
      content: {application/json: {schema: {$ref: "schemas/note.yaml#/$defs/NoteBatch"}}}
    PropertyList:
      description: The properties.
      content: {application/json: {schema: {$ref: "schemas/property.yaml#/$defs/PropertyList"}}}
    BaseView:
      description: A page of the view.
      content: {application/json: {schema: {$ref: "schemas/property.yaml#/$defs/BaseView"}}}
    CheckboxOutcome:
      description: What has come of it.
      content: {application/json: {schema: {$ref: "schemas/settings.yaml#/$defs/CheckboxOutcome"}}}
    TaskGroups:
      description: The tasks.
      content: {application/json: {schema: {$ref: "schemas/task.yaml#/$defs/TaskGroups"}}}
    SyncEntries:
      description: The records.
      content: {application/json: {schema: {$ref: "schemas/sync.yaml#/$defs/SyncEntries"}}}
    SyncOutcome:
      description: What has come of it.
      content: {application/json: {schema: {$ref: "schemas/sync.yaml#/$defs/SyncOutcome"}}}
    SyncOutcomes:
      description: What has come of each.
      content: {application/json: {schema: {$ref: "schemas/sync.yaml#/$defs/SyncOutcomes"}}}
    SyncChanges:
      description: A page of the feed.
      content: {application/json: {schema: {$ref: "schemas/sync.yaml#/$defs/SyncChanges"}}}
    ReminderSettings:
      description: The settings.
      content: {application/json: {schema: {$ref: "schemas/reminder.yaml#/$defs/ReminderSettings"}}}
    Settings:
      description: The settings.
      content: {application/json: {schema: {$ref: "schemas/settings.yaml#/$defs/Settings"}}}
    Retagging:
      description: What was retagged.
      content: {application/json: {schema: {$ref: "schemas/tag.yaml#/$defs/Retagging"}}}
    Suggestions:
      description: The best first.
      content: {application/json: {schema: {$ref: "schemas/note.yaml#/$defs/Suggestions"}}}
    Link:
      description: The link.
      content: {application/json: {schema: {$ref: "schemas/note.yaml#/$defs/Link"}}}
    NoteTree:
      description: A page of one level.
      content: {application/json: {schema: {$ref: "schemas/note.yaml#/$defs/NoteTree"}}}
    TagList:
      description: The tags.
      content: {application/json: {schema: {$ref: "schemas/tag.yaml#/$defs/TagList"}}}
    Publication:
      description: The page.
      content: {application/json: {schema: {$ref: "schemas/publication.yaml#/$defs/Publication"}}}
    PublicationState:
      description: The note's page, if any, and its broken links.
      content: {application/json: {schema: {$ref: "schemas/publication.yaml#/$defs/PublicationState"}}}
    PublicList:
      description: What is public now.
      content: {application/json: {schema: {$ref: "schemas/publication.yaml#/$defs/PublicList"}}}
    DomainList:
      description: The domains.
      content: {application/json: {schema: {$ref: "schemas/publication.yaml#/$defs/DomainList"}}}
    Task:
      description: The task.
      content: {application/json: {schema: {$ref: "schemas/task.yaml#/$defs/Task"}}}
    QuickAddReading:
      description: What the line says.
      content: {application/json: {schema: {$ref: "schemas/task.yaml#/$defs/QuickAddReading"}}}
    TaskList:
      description: A page of tasks.
      content: {application/json: {schema: {$ref: "schemas/task.yaml#/$defs/TaskList"}}}
    Routine:
      description: The routine.
      content: {application/json: {schema: {$ref: "schemas/routine.yaml#/$defs/Routine"}}}
    RoutineList:
      description: A page of routines.
      content: {application/json: {schema: {$ref: "schemas/routine.yaml#/$defs/RoutineList"}}}
    Run:
      description: The run.
      content: {application/json: {schema: {$ref: "schemas/routine.yaml#/$defs/Run"}}}
    TaskBatch:
      description: The tasks.
      content: {application/json: {schema: {$ref: "schemas/task.yaml#/$defs/TaskBatch"}}}
    Agenda:
      description: The day.
      content: {application/json: {schema: {$ref: "schemas/agenda.yaml#/$defs/Agenda"}}}
    ChangeList:
      description: A page of changes.
      content: {application/json: {schema: {$ref: "schemas/change.yaml#/$defs/ChangeList"}}}
    UndoReport:
      description: What was undone and what was skipped.
      content: {application/json: {schema: {$ref: "schemas/change.yaml#/$defs/UndoReport"}}}
    Restoration:
      description: What was restored.
      content: {application/json: {schema: {$ref: "schemas/change.yaml#/$defs/Restoration"}}}
    Deletion:
      description: What went to the trash.
      content: {application/json: {schema: {$ref: "schemas/change.yaml#/$defs/Deletion"}}}
    Feed:
      description: A page of the feed.
      content: {application/json: {schema: {$ref: "schemas/change.yaml#/$defs/Feed"}}}
    TrashList:
      description: A page of the trash.
      content: {application/json: {schema: {$ref: "schemas/change.yaml#/$defs/TrashList"}}}
    SearchResults:
      description: A page of results.
      content: {application/json: {schema: {$ref: "schemas/search.yaml#/$defs/SearchResults"}}}
    Fetched:
      description: The record's text.
      content: {application/json: {schema: {$ref: "schemas/search.yaml#/$defs/Fetched"}}}
    File:
      description: The file's details.
      content: {application/json: {schema: {$ref: "schemas/file.yaml#/$defs/File"}}}
    FileList:
      description: A page of files.
      content: {application/json: {schema: {$ref: "schemas/file.yaml#/$defs/FileList"}}}
    ImportReport:
      description: What came in and what did not.
      content: {application/json: {schema: {$ref: "schemas/transfer.yaml#/$defs/ImportReport"}}}
    Done:
      description: It is done.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/Done"}}}
    Erasure:
      description: What was erased.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/Erasure"}}}
    DeviceList:
      description: The devices.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/DeviceList"}}}
    NewToken:
      description: The token.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/NewToken"}}}
    NewCalendar:
      description: The feed's address.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/NewCalendar"}}}
    MemberList:
      description: The members.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/MemberList"}}}
    Invitation:
      description: The invitation, with its link.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/Invitation"}}}
    InvitationList:
      description: The invitations.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/InvitationList"}}}
    DomainProof:
      description: The TXT record that it needs.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/DomainProof"}}}
    DomainProofList:
      description: The TXT records.
      content: {application/json: {schema: {$ref: "schemas/account.yaml#/$defs/DomainProofList"}}}
    Error:
      description: A refusal or a failure.
      content: {application/json: {schema: {$ref: "schemas/error.yaml#/$defs/Error"}}}
