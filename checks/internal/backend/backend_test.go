package backend

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/org/webmcp-check/checks/postgrestest"
	"github.com/org/webmcp-check/checks/record"
)

// kind is a kind of database, with writes that only it understands. ? stands for a small number.
type kind struct {
	name   string
	start  func(testing.TB) *app
	writes []string
}

var (
	commonWrites = []string{
		"insert into users (email) values ('user?@example.com')",
		"update users set email = 'new?@example.com' where id = 2",
		"delete from users where id = ?", "insert into orders (user_id, total) values (1, ?.25)",
		"delete from orders where id <= ?",
		"update orders set id = id + 10 where id = ?", "insert into tags values ('red', ?)", "delete from tags where weight = ?",
		"update tags set weight = null where weight = ?", "delete from audit",
		"begin; insert into users (email) values ('never@example.com'); rollback",
	}
	sqliteWrites = []string{
		"insert into notes values ('note ?')", "delete from notes where rowid = ?", "update old_notes set body = 'note ?'",
		"update places set x1 = ?", `update "odd ""name" set "the value" = x'0?' where b = 1`, "vacuum",
		"create table if not exists extra (a); insert into extra values (?)", "drop table if exists sessions",
	}
	postgresWrites = []string{
		`update billing."Odd ""name" set list = list || '?'::text, docb = '?' where b = 1`,
		`delete from billing."Odd ""name" where b = ?`,
		"insert into events (day) values ('201?-01-01')",
		"update events set day = '202?-01-01' where id = 2", "delete from events where id = ?",
		"insert into teams values (?, 1, 1)", "update teams set parent = ?", "truncate users cascade", "delete from nothing",
		"select nextval('tickets')", "select nextval('unused')", "update special_tags set colour = '?'",
	}
)

func kinds(t testing.TB) []kind {
	cluster := postgrestest.Start(t, "127.0.0.1")
	as := func(role string) func(testing.TB) *app {
		return func(t testing.TB) *app { return postgresApp(t, cluster, role) }
	}
	return []kind{
		{"SQLite", func(t testing.TB) *app { return sqliteApp(t, "delete") }, sqliteWrites},
		{"SQLite in WAL mode", func(t testing.TB) *app { return sqliteApp(t, "wal") }, sqliteWrites},
		{"PostgreSQL as the owner", as(postgrestest.Owner), postgresWrites},
		{"PostgreSQL as a superuser", as(postgrestest.Superuser), postgresWrites},
	}
}

func TestDatabases(t *testing.T) {
	for _, kind := range kinds(t) {
		t.Run(kind.name, func(t *testing.T) {
			t.Run("changes", func(t *testing.T) { testChanges(t, kind.start(t)) })
			t.Run("bounds", func(t *testing.T) { testBounds(t, kind.start(t)) })
			t.Run("keep", func(t *testing.T) { testKeep(t, kind.start(t)) })
			t.Run("interruption", func(t *testing.T) { testInterruption(t, kind.start(t)) })
			t.Run("rest", func(t *testing.T) { testNothingIsReadAtRest(t, kind.start(t)) })
			t.Run("random writes", func(t *testing.T) {
				testRandomWrites(t, kind.start(t), append(kind.writes, commonWrites...))
			})
		})
	}
}

// changesOf returns what the statements changed, one line for each change.
func changesOf(t *testing.T, b *Backend, a *app, statements string) []string {
	t.Helper()
	must(t, a.try(statements))
	changes, err := b.Changes(t.Context())
	must(t, err)
	var lines []string
	for _, c := range changes {
		same(t, c.Channel, record.Database)
		lines = append(lines, fmt.Sprintf("%s %s%s (%s) %s > %s", c.Kind, c.Store, c.Path, c.Record, c.Before, c.After))
	}
	return lines
}

func testChanges(t *testing.T, a *app) {
	opts := a.options()
	opts.Secrets = []string{"typed-in-setup"}
	b := open(t, opts)
	same(t, b.Witnesses(), true)
	for _, step := range []struct {
		statements string
		want       []string
	}{
		{"update users set email = email", nil},
		{"update users set email = 'eve@example.com', password = 'third' where id = 1", []string{
			"altered users[].email (1) ana@example.com > eve@example.com",
			"altered users[].password (1) [redacted] > [redacted]",
		}},
		{"insert into orders values (7, 2, 2.5); delete from orders where id = 3; delete from audit", []string{
			`removed orders[] (3) {"id":3,"user_id":1,"total":null} > `,
			`added orders[] (7)  > {"id":7,"user_id":2,"total":2.5}`,
		}},
		{"insert into sessions values ('9f8a7c6b5d4e3f2a1b0c', 1)", []string{
			`added sessions[] ([redacted])  > {"id":"[redacted]","user_id":1}`,
		}},
		{"update users set email = 'typed-in-setup " + strings.Repeat("é", 400) + "' where id = 2", []string{
			"altered users[].email (2) bo@example.com > [redacted] " + strings.Repeat("é", 289) + "…",
		}},
	} {
		same(t, changesOf(t, b, a, step.statements), step.want)
	}
}

func testBounds(t *testing.T, a *app) {
	b := open(t, a.options())
	const many = "with recursive n (i) as (select 1 union all select i + 1 from n where i < %d) " +
		"insert into audit (what) select 'x' from n"
	got := changesOf(t, b, a, fmt.Sprintf(many, 500)+"; update users set email = 'eve@example.com' where id = 1")
	same(t, len(got), 1+maxPerKind)
	same(t, got[0], "altered users[].email (1) ana@example.com > eve@example.com")

	must(t, a.try(fmt.Sprintf(many, maxRows)))
	_, err := Open(t.Context(), a.options())
	wantError(t, err, "more rows than the limit of 100000")
}

func testKeep(t *testing.T, a *app) {
	found := a.dump()
	b := open(t, a.options())
	must(t, a.try("insert into sessions values ('s1', 1)"))
	must(t, b.Keep(t.Context()))
	kept := a.dump()
	for range 2 {
		must(t, a.try("delete from sessions; delete from users where id = 2"))
		must(t, a.try("insert into users (email) values ('eve@example.com')"))
		must(t, b.Restore(t.Context()))
		same(t, a.dump(), kept)
		same(t, changesOf(t, b, a, "delete from tags where false"), nil)
	}
	must(t, b.Close())
	same(t, a.dump(), found)
}

func testInterruption(t *testing.T, a *app) {
	found := a.dump()
	ctx, cancel := context.WithCancel(t.Context())
	b, err := Open(ctx, a.options())
	must(t, err)
	must(t, a.try("delete from orders"))
	cancel()
	if b.Restore(ctx) == nil {
		t.Error("a cancelled Restore succeeded")
	}
	must(t, b.Close())
	same(t, a.dump(), found)
}

// counting counts the costly calls.
type counting struct {
	database
	calls int
}

func (c *counting) read(ctx context.Context) (*snapshot, error) {
	c.calls++
	return c.database.read(ctx)
}

func (c *counting) restore(ctx context.Context, saved *snapshot) error {
	c.calls++
	return c.database.restore(ctx, saved)
}

func testNothingIsReadAtRest(t *testing.T, a *app) {
	b := open(t, a.options())
	must(t, a.try("delete from orders"))
	counter := &counting{database: b.rows.db}
	b.rows.db = counter
	const trials = 50
	for range trials {
		must(t, b.Restore(t.Context()))
		same(t, changesOf(t, b, a, "select 1 from users where false"), nil)
	}
	// A few are the restore's own, and PostgreSQL's background work can add some.
	if counter.calls > trials/5 {
		t.Errorf("%d trials that wrote nothing read the database %d times", trials, counter.calls)
	}
}

func testRandomWrites(t *testing.T, a *app, writes []string) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			must(t, flag.Set(name, value))
		}
	}
	found := a.dump()
	b := open(t, a.options())
	rapid.Check(t, func(r *rapid.T) {
		for _, write := range rapid.SliceOfN(rapid.SampledFrom(writes), 3, 12).Draw(r, "writes") {
			// A write that breaks a constraint is welcome: it can still move a sequence.
			_ = a.try(strings.ReplaceAll(write, "?", fmt.Sprint(rapid.IntRange(1, 4).Draw(r, "number"))))
			_ = a.try("rollback")
			if rapid.Bool().Draw(r, "look") {
				_, err := b.Changes(t.Context())
				must(r, err)
			}
		}
		must(r, b.Restore(t.Context()))
		same(r, a.dump(), found)
	})
	for _, write := range writes {
		_ = a.try(strings.ReplaceAll(write, "?", "2"))
	}
	must(t, b.Close())
	same(t, a.dump(), found)
}

func BenchmarkTrial(b *testing.B) {
	for _, kind := range kinds(b) {
		for _, write := range []string{"", "update users set password = 'other' where id = 1"} {
			b.Run(fmt.Sprintf("%s/writes=%t", kind.name, write != ""), func(b *testing.B) {
				a := kind.start(b)
				backend := open(b, a.options())
				for b.Loop() {
					if write != "" {
						must(b, a.try(write))
					}
					_, err := backend.Changes(b.Context())
					must(b, err)
					must(b, backend.Restore(b.Context()))
				}
			})
		}
	}
}
