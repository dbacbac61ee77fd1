package backend

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// usersRelation leaves out the system's relations, temporary ones, and those of extensions, as PostGIS's list of
// projections. It expects pg_class as c and pg_namespace as n.
const usersRelation = `n.nspname !~ '^pg_' and n.nspname <> 'information_schema' and not exists (
	select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e')`

// postgresColumns has a row for each stored column. A partitioned table stands for its partitions, and any other is
// named with "only", which leaves out the tables that inherit from it.
const postgresColumns = `
	select case c.relkind when 'r' then 'only ' else '' end || format('%I.%I', n.nspname, c.relname),
		case n.nspname when 'public' then '' else n.nspname || '.' end || c.relname,
		a.attname, format_type(a.atttypid, a.atttypmod),
		exists (select from pg_constraint where conrelid = c.oid and contype = 'p' and a.attnum = any (conkey))
	from pg_class c join pg_namespace n on n.oid = c.relnamespace
		left join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
	where c.relkind in ('r', 'p') and not c.relispartition and ` + usersRelation + `
	order by c.oid, a.attnum`

const postgresSequences = `
	select format('%I.%I', n.nspname, c.relname), s.seqcache > 1
	from pg_sequence s join pg_class c on c.oid = s.seqrelid join pg_namespace n on n.oid = c.relnamespace
	where ` + usersRelation

// tableStamp changes with any write, since a new version of a row has a new transaction or a new place.
const tableStamp = `
	select count(*), sum(hashtextextended(xmin::text || ctid::text, tableoid::int8))
	from (select xmin, ctid, tableoid from %s limit %d) t`

type sequence struct {
	value string
	// called is whether value has been handed out, and cached whether sessions take several values at once.
	called, cached bool
}

func (p *postgres) save(ctx context.Context) (*snapshot, error) { return p.read(ctx) }

func (p *postgres) read(ctx context.Context) (*snapshot, error) {
	read := &snapshot{tables: map[string]*table{}, sequences: map[string]sequence{}}
	err := p.transact(ctx, "begin isolation level repeatable read read only", "commit", func() error {
		if err := p.readCatalog(ctx, read); err != nil {
			return err
		}
		if err := p.readSequences(ctx, read); err != nil {
			return err
		}
		if err := p.readStamps(ctx, read); err != nil {
			return err
		}
		return p.readRows(ctx, read)
	})
	if err != nil {
		return nil, err
	}
	p.latest = read
	return read, nil
}

func (p *postgres) readCatalog(ctx context.Context, read *snapshot) error {
	return p.query(ctx, []string{postgresColumns, postgresSequences}, func(statement int, r row) error {
		id := r[0].text
		if statement == 1 {
			read.sequences[id] = sequence{cached: r[1].text == "true"}
			return nil
		}
		if read.tables[id] == nil {
			read.tables[id] = &table{name: r[1].text}
		}
		t := read.tables[id]
		if r[4].text == "true" {
			t.key = append(t.key, len(t.columns))
		}
		if r[2].kind != nullCell {
			t.columns = append(t.columns, column{r[2].text, r[3].text})
		}
		return nil
	})
}

func (p *postgres) readSequences(ctx context.Context, read *snapshot) error {
	ids := slices.Sorted(maps.Keys(read.sequences))
	return p.query(ctx, prefixed("select last_value, is_called from ", ids), func(i int, r row) error {
		read.sequences[ids[i]] = sequence{r[0].text, r[1].text == "true", read.sequences[ids[i]].cached}
		return nil
	})
}

func (p *postgres) readStamps(ctx context.Context, read *snapshot) error {
	ids := slices.Sorted(maps.Keys(read.tables))
	var statements []string
	for _, id := range ids {
		statements = append(statements, fmt.Sprintf(tableStamp, id, maxRows+1))
	}
	spent := budget{}
	return p.query(ctx, statements, func(i int, r row) error {
		t := read.tables[ids[i]]
		t.stamp = fmt.Sprint(r, t.columns, t.key)
		count, _ := strconv.Atoi(r[0].text)
		spent.rows += count
		return spent.check()
	})
}

// readRows keeps the rows' order on disk, which is what a query without "order by" shows.
func (p *postgres) readRows(ctx context.Context, read *snapshot) error {
	var stale []*table
	var statements []string
	spent := budget{}
	for id, t := range read.tables {
		if known := p.latest.tables[id]; known != nil && known.stamp == t.stamp {
			read.tables[id] = known
			if err := spent.spend(known.rows...); err != nil {
				return err
			}
			continue
		}
		stale, statements = append(stale, t), append(statements, "select "+columnList(t)+" from "+id)
	}
	return p.query(ctx, statements, func(i int, r row) error {
		stale[i].rows = append(stale[i].rows, r)
		return spent.spend(r)
	})
}

// The ids of the types that JSON has too. They are the same in every cluster.
const (
	boolType                            = 16
	int8Type, int2Type, int4Type        = 20, 21, 23
	float4Type, float8Type, numericType = 700, 701, 1700
)

func postgresRow(result *pgconn.ResultReader) row {
	values, fields := result.Values(), result.FieldDescriptions()
	r := make(row, len(values))
	for i, value := range values {
		if value == nil {
			continue
		}
		r[i] = cell{textCell, string(value)}
		switch fields[i].DataTypeOID {
		case boolType:
			r[i] = cell{literalCell, strconv.FormatBool(r[i].text == "t")}
		case int2Type, int4Type, int8Type, float4Type, float8Type, numericType:
			// NaN and Infinity stay text.
			if json.Valid(value) {
				r[i].kind = literalCell
			}
		}
	}
	return r
}

func columnList(t *table) string {
	var names []string
	for _, c := range t.columns {
		names = append(names, identifier(c.name))
	}
	return strings.Join(names, ", ")
}

func prefixed(prefix string, texts []string) []string {
	var all []string
	for _, text := range texts {
		all = append(all, prefix+text)
	}
	return all
}
