package postgres

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	pgxuuid "github.com/vgarvardt/pgx-google-uuid/v5"
)

// RegisterTypes moves ids as their bytes. Left alone, pgx spells each out and parses it again.
func RegisterTypes(_ context.Context, conn *pgx.Conn) error {
	pgxuuid.Register(conn.TypeMap())
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "uuid", OID: pgtype.UUIDOID, Codec: idCodec{}})
	return nil
}

// idCodec offers pgxuuid's way of reading first, as pgx would otherwise prefer uuid.UUID's sql.Scanner to it.
type idCodec struct{ pgxuuid.UUIDCodec }

func (c idCodec) PlanScan(types *pgtype.Map, oid uint32, format int16, target any) pgtype.ScanPlan {
	if _, isID := target.(*uuid.UUID); !isID {
		return c.UUIDCodec.PlanScan(types, oid, format, target)
	}
	plan, wrapped, _ := pgxuuid.TryWrapUUIDScanPlan(target)
	plan.SetNext(c.UUIDCodec.PlanScan(types, oid, format, wrapped))
	return plan
}
