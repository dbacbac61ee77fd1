package backend

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/postgrestest"
)

// app is a seeded database with a connection that stays open, as a server's does.
type app struct {
	database string
	// try runs statements on that connection, and dump asks the database's own program for all that it holds.
	try  func(statements string) error
	dump func() string
}

// reporter is what testing.T and rapid.T share.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func same[T any](t reporter, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}

func wantError(t reporter, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error: %v\nwant one with: %s", err, part)
	}
}

func seed(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name + ".sql")
	must(t, err)
	return string(data)
}

func (a *app) options() *options.Options {
	return &options.Options{Database: a.database, AllowWrites: true}
}

func open(t testing.TB, opts *options.Options) *Backend {
	t.Helper()
	b, err := Open(t.Context(), opts)
	must(t, err)
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func sqliteShell(t testing.TB, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs sqlite3")
	}
	out, err := exec.Command("sqlite3", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("sqlite3, which `make test` installs: %v\n%s", err, out)
	}
	return string(out)
}

// sqliteApp is SQLite's own shell, so that locks are tried against the C library in another process.
func sqliteApp(t testing.TB, journal string) *app {
	file := filepath.Join(t.TempDir(), "app #1?.db")
	sqliteShell(t, file, "pragma synchronous = off; pragma journal_mode = "+journal+";"+seed(t, "sqlite"))
	shell := exec.Command("sqlite3", "-batch", file)
	input, err := shell.StdinPipe()
	must(t, err)
	output, err := shell.StdoutPipe()
	must(t, err)
	shell.Stderr = shell.Stdout
	must(t, shell.Start())
	t.Cleanup(func() {
		_ = input.Close()
		_ = shell.Wait()
	})
	lines := bufio.NewScanner(output)
	a := &app{database: file, dump: func() string { return sqliteShell(t, file, ".dump --preserve-rowids") }}
	a.try = func(statements string) (err error) {
		_, _ = fmt.Fprintf(input, "%s;\nselect 'done';\n", statements)
		for lines.Scan() && lines.Text() != "done" {
			err = fmt.Errorf("%s: %s", statements, lines.Text())
		}
		return err
	}
	must(t, a.try("pragma foreign_keys = on; pragma synchronous = off; select 1 from users where 0"))
	return a
}

func postgresApp(t testing.TB, cluster *postgrestest.Cluster, role string) *app {
	name := cluster.Create(t, seed(t, "postgres"))
	conn, err := pgconn.Connect(t.Context(), cluster.URL(postgrestest.Owner, name))
	must(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return &app{
		database: cluster.URL(role, name),
		try:      func(statements string) error { return conn.Exec(t.Context(), statements).Close() },
		dump:     func() string { return cluster.Dump(t, name) },
	}
}
