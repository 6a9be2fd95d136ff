package postgres

import (
	"context"
	"reflect"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	pgxuuid "github.com/vgarvardt/pgx-google-uuid/v5"
)

// RegisterTypes moves ids as their bytes. Left alone, pgx spells each out and parses it again.
func RegisterTypes(_ context.Context, conn *pgx.Conn) error {
	pgxuuid.Register(conn.TypeMap())
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "uuid", OID: pgtype.UUIDOID, Codec: idCodec{}})
	for _, name := range []string{"uuid", "_uuid", "_text", "_bool", "int4"} {
		known, _ := conn.TypeMap().TypeForName(name)
		conn.TypeMap().RegisterType(&pgtype.Type{Name: name, OID: known.OID, Codec: plannedOnce{known.Codec, map[scan]pgtype.ScanPlan{}}})
	}
	return nil
}

// plannedOnce keeps its plans for reading a column. pgx searches for each again in every query, which is
// a twentieth of the cost of a small one.
type plannedOnce struct {
	pgtype.Codec
	plans map[scan]pgtype.ScanPlan
}

type scan struct {
	format int16
	target reflect.Type
}

func (c plannedOnce) PlanScan(types *pgtype.Map, oid uint32, format int16, target any) pgtype.ScanPlan {
	key := scan{format, reflect.TypeOf(target)}
	if _, isKnown := c.plans[key]; !isKnown {
		c.plans[key] = c.Codec.PlanScan(types, oid, format, target) // the search below comes back here
		c.plans[key] = types.PlanScan(oid, format, target)
	}
	return c.plans[key]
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

// PlanEncode is for an id that may be NULL, which pgx would spell out through its driver.Valuer.
func (c idCodec) PlanEncode(types *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	if _, isPointer := value.(*uuid.UUID); isPointer && format == pgtype.BinaryFormatCode {
		return idPointerPlan{}
	}
	return c.UUIDCodec.PlanEncode(types, oid, format, value)
}

type idPointerPlan struct{}

// Encode is not called for nil.
func (idPointerPlan) Encode(value any, into []byte) ([]byte, error) {
	return append(into, value.(*uuid.UUID)[:]...), nil
}
