package backend

import (
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/postgrestest"
)

// The hosts are judged by postgresConfig, which neither connects nor looks a name up.
func TestPostgresMustBeLocal(t *testing.T) {
	for host, local := range map[string]bool{
		"localhost/a": true, "127.0.0.2:5433/a": true, "[::1]/a": true, "db.localhost/a": true, "/a?host=/run/postgresql": true,
		"service/a": true, "staging/a": false, "db.example/a": false, "192.0.2.1/a": false, "localhost.example/a": false,
		"localhost/a?host=db.example": false, "localhost:5432,db.example:5432/a": false,
	} {
		opts := &options.Options{Database: "postgres://app:hunter2@" + host}
		opts.Machine.Services = map[string]string{"service": "192.0.2.3"}
		address, err := opts.DatabaseURL()
		must(t, err)
		if _, err = postgresConfig(address, opts); local {
			must(t, err)
		} else {
			wantError(t, err, "neither this machine nor a service of the job")
		}
		same(t, opts.Secrets, []string{"hunter2"})
	}
}

func TestPostgres(t *testing.T) {
	cluster := postgrestest.Start(t, "127.0.0.1")
	for name, test := range map[string]func(*testing.T, *postgrestest.Cluster){
		"tables of every kind": testPostgresTables, "refusals": testPostgresRefusals, "service": testPostgresService,
		"open transaction": testPostgresOpenTransaction, "cached sequence": testPostgresCachedSequence,
		"lost connection": testPostgresLostConnection, "failed close": testPostgresFailedClose,
	} {
		t.Run(name, func(t *testing.T) { test(t, cluster) })
	}
}

func testPostgresTables(t *testing.T, cluster *postgrestest.Cluster) {
	a := postgresApp(t, cluster, postgrestest.Owner)
	b := open(t, a.options())
	for _, test := range []struct{ statements, want string }{
		{
			`update billing."Odd ""name" set mood = 'cross' where b = 1`,
			`altered billing.Odd "name[].mood (a, 1) calm > cross`,
		},
		{
			"update events set user_id = null where id = 1",
			`altered events[].user_id (1, 2019-01-01) 2 > null`,
		},
		{
			"update users set active = false where id = 2",
			`altered users[].active (2) true > false`,
		},
		{
			"insert into tags values ('red', 1)",
			`added tags[] ({"name":"red","weight":1})  > {"name":"red","weight":1}`,
		},
		{
			"create unlogged table lazy (id serial primary key); insert into lazy values (default)",
			`added lazy[] (1)  > {"id":1}`,
		},
	} {
		same(t, changesOf(t, b, a, test.statements), []string{test.want})
		must(t, b.Restore(t.Context()))
	}
	same(t, changesOf(t, b, a, "insert into lazy values (default)"), []string{`added lazy[] (1)  > {"id":1}`})
}

func testPostgresRefusals(t *testing.T, cluster *postgrestest.Cluster) {
	for seed, want := range map[string]string{
		"create table theirs (a int)":                                              "permission denied for table theirs",
		"create table theirs (a int); grant select on theirs to app":               "could not be put back after a write",
		"create sequence theirs; grant select on theirs to app":                    "cannot set the sequence public.theirs",
		"alter table mine enable row level security, force row level security":     "row-level security",
		"insert into mine select repeat('x', 1 << 20) from generate_series(1, 70)": "larger than the limit of 64 MiB",
	} {
		name := cluster.Create(t, "create table mine (a text)")
		cluster.Exec(t, cluster.URL(postgrestest.Superuser, name), seed)
		_, err := Open(t.Context(), &options.Options{Database: cluster.URL(postgrestest.Owner, name), AllowWrites: true})
		wantError(t, err, want)
	}

	// The server's answer repeats the role's name, which here is the password too.
	opts := &options.Options{Database: "postgres://hunter2:hunter2@" + cluster.Address + "/postgres", AllowWrites: true}
	_, err := Open(t.Context(), opts)
	wantError(t, err, `password authentication failed for user "[redacted]"`)
	same(t, strings.Contains(err.Error(), "hunter2"), false)
}

func testPostgresService(t *testing.T, cluster *postgrestest.Cluster) {
	a := postgresApp(t, cluster, postgrestest.Owner)
	opts := a.options()
	opts.Database = strings.Replace(opts.Database, "127.0.0.1", "service", 1) + "?schema=public&connection_limit=5"
	opts.Machine.Services = map[string]string{"service": "127.0.0.1"}
	same(t, len(changesOf(t, open(t, opts), a, "delete from remarks")), 1)
	same(t, opts.Secrets, []string{cluster.Password})
}

func testPostgresOpenTransaction(t *testing.T, cluster *postgrestest.Cluster) {
	a := postgresApp(t, cluster, postgrestest.Owner)
	// Without truncate the rows may come back in another order.
	lines := func() []string { return slices.Sorted(strings.Lines(a.dump())) }
	found := lines()
	b := open(t, a.options())
	must(t, a.try("delete from users where id = 2"))
	must(t, a.try("begin; select from users"))
	must(t, b.Close())
	same(t, lines(), found)
}

func testPostgresCachedSequence(t *testing.T, cluster *postgrestest.Cluster) {
	a := postgresApp(t, cluster, postgrestest.Owner)
	b := open(t, a.options())
	for range 2 {
		got := changesOf(t, b, a, "insert into sessions values ('s1', nextval('tickets'))")
		same(t, got, []string{`added sessions[] (s1)  > {"id":"s1","user_id":1}`})
		must(t, b.Restore(t.Context()))
	}
}

func testPostgresLostConnection(t *testing.T, cluster *postgrestest.Cluster) {
	a := postgresApp(t, cluster, postgrestest.Owner)
	found := a.dump()
	b := open(t, a.options())
	must(t, a.try(`delete from orders; select pg_terminate_backend(pid) from pg_stat_activity
		where application_name = 'webmcp-check' and datname = current_database()`))
	must(t, b.Close())
	same(t, a.dump(), found)
}

func testPostgresFailedClose(t *testing.T, cluster *postgrestest.Cluster) {
	a := postgresApp(t, cluster, postgrestest.Owner)
	b := open(t, a.options())
	must(t, a.try("drop table remarks; update users set active = false"))
	left := a.dump()
	wantError(t, b.Close(), "These tables still differ from before the run: remarks, users.")
	same(t, a.dump(), left)
}
