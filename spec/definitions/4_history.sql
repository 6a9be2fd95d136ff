-- fields with about so many characters of each text's edits. A text that has more is marked as cut.
CREATE FUNCTION with_short_edits(fields jsonb, allowance integer) RETURNS jsonb LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    field record;
    edit  jsonb;
    kept  jsonb[];
    room  integer;
BEGIN
    FOR field IN SELECT * FROM jsonb_each(fields) WHERE value ? 'edits' LOOP
        kept := '{}';
        room := allowance;
        FOR edit IN SELECT jsonb_array_elements(field.value -> 'edits') LOOP
            kept := kept || (edit || jsonb_build_object('old', left(edit ->> 'old', room), 'new', left(edit ->> 'new', room)));
            room := room - length(concat(edit ->> 'lead', edit ->> 'old', edit ->> 'new', edit ->> 'tail'));
            EXIT WHEN room < 0;
        END LOOP;
        fields := jsonb_set(fields, ARRAY[field.key], jsonb_build_object('edits', kept, 'cut', room < 0));
    END LOOP;
    RETURN fields;
END $$;

-- The version whose content a record has now, once undone changes are left out. 0 if its creation was undone.
CREATE FUNCTION standing_version(record uuid, of_kind record_kind, latest integer) RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
    undo     record;
    -- For each version that an undo made, the one that it went back to.
    standing integer[] := '{}';
BEGIN
    IF latest = 1 THEN
        RETURN latest;
    END IF;
    FOR undo IN
        SELECT r.version, min(number::integer) AS first, max(number::integer) AS last, count(*) FROM change_records r, jsonb_object_keys(r.undoes) number
        WHERE r.record_id = record AND r.kind = of_kind AND r.version <= latest GROUP BY r.version ORDER BY r.version
    LOOP
        IF undo.first = 1 OR undo.first + undo.count - 1 = undo.last
           AND coalesce(standing[undo.version - 1], undo.version - 1) = coalesce(standing[undo.last], undo.last) THEN
            standing[undo.version] := coalesce(standing[undo.first - 1], undo.first - 1);
        END IF;
    END LOOP;
    RETURN coalesce(standing[latest], latest);
END $$;

-- A record's history, with the versions that it had in projects which the caller cannot see. They are
-- needed to wind it back to a version that the caller has seen, and are never shown.
CREATE FUNCTION versions_of(record uuid, of_kind record_kind, oldest integer, newest integer)
RETURNS SETOF change_records LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT * FROM change_records
    WHERE workspace_id = (SELECT caller_workspace()) AND record_id = record AND kind = of_kind AND version BETWEEN oldest AND newest $$;
