version: "2"
sql:
  - engine: postgresql
    schema: [spec/migrations, spec/definitions]
    queries: spec/queries
    gen:
      go:
        package: db
        out: gen/db
        sql_package: pgx/v5
        emit_pointers_for_null_types: true
        emit_json_tags: true
        omit_unused_structs: true
        query_parameter_limit: 3
        initialisms: [id]
        rename: {left_ids: LeftIDs, project_ids: ProjectIDs, record_ids: RecordIDs, target_ids: TargetIDs, ids: IDs, change_ids: ChangeIDs, note_ids: NoteIDs, task_ids: TaskIDs}
        overrides:
          - {db_type: uuid, go_type: github.com/google/uuid.UUID}
          - {db_type: uuid, nullable: true, go_type: {import: github.com/google/uuid, type: UUID, pointer: true}}
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: {import: time, type: Time, pointer: true}}
          - {db_type: date, nullable: true, go_type: {import: time, type: Time, pointer: true}}
          - {db_type: date, go_type: time.Time}
          - {db_type: pg_catalog.int4, go_type: int}
          - {db_type: pg_catalog.int4, nullable: true, go_type: {type: int, pointer: true}}
          - {db_type: integer, go_type: int}
          - {db_type: member_role, go_type: beryl/gen/model.Role}
          - {db_type: record_kind, go_type: beryl/gen/model.Kind}
          - {column: tokens.purpose, go_type: beryl/internal/base/secret.Purpose}
          - {column: checkbox_settings.mode, go_type: beryl/gen/model.CheckboxMode}
          - {column: projects.status, go_type: beryl/gen/model.ProjectStatus}
          - {column: projects.visibility, go_type: beryl/gen/model.Visibility}
          - {column: routines.steps, go_type: {import: beryl/gen/model, type: Step, slice: true}}
          - {column: publications.display, go_type: beryl/gen/model.Display}
          - {column: live_pages.display, go_type: beryl/gen/model.Display}
          - {column: runs.steps, go_type: {import: beryl/gen/model, type: Step, slice: true}}
          - {column: runs.outcomes, go_type: {import: beryl/internal/rules/runplan, type: Outcome, slice: true}}
          - {column: tasks.repeat, go_type: {import: beryl/internal/rules/dates/repeat, type: Series, pointer: true}}
