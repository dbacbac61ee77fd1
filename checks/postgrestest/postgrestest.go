// Package postgrestest starts a throwaway PostgreSQL for a test.
package postgrestest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// The roles of a cluster. Owner owns the databases and is no superuser.
const (
	Owner     = "app"
	Superuser = "admin"
)

// nobody runs the server when the test is root, which PostgreSQL refuses to be.
const nobody = 65534

// serve ends the server when its input closes, which also happens when the test is killed.
const serve = `"$@" & read -r _; kill -QUIT $!; wait`

// Cluster is a server that runs until its test ends.
type Cluster struct {
	// Address is its host and port, and Password that of both roles.
	Address, Password string

	programs, dir string
	databases     int
}

// Start starts a cluster on a free port of the host, which must be an address of this machine.
// It skips the test under -short.
func Start(t testing.TB, host string) *Cluster {
	t.Helper()
	if testing.Short() {
		t.Skip("it starts PostgreSQL")
	}
	c := &Cluster{Address: FreeAddress(t, host), Password: rand.Text(), programs: findPrograms(t)}
	// Another user could not enter the parents of t.TempDir.
	dir, err := os.MkdirTemp("/tmp", "postgrestest-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	c.dir = dir
	if os.Geteuid() == 0 {
		must(t, os.Chown(dir, nobody, nobody))
	}
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(c.Password), 0o644))
	output(t, c.asServer(filepath.Join(c.programs, "initdb"),
		"-D", "data", "-U", Superuser, "--pwfile", "password", "-E", "UTF8", "--no-locale", "--no-sync", "-A", "md5"))
	must(t, os.WriteFile(filepath.Join(dir, "data/pg_hba.conf"), []byte("host all all all md5\n"), 0o600))
	c.run(t)
	c.Exec(t, c.URL(Superuser, "postgres"), fmt.Sprintf("create role %s login password '%s'", Owner, c.Password))
	return c
}

func (c *Cluster) run(t testing.TB) {
	host, port, _ := net.SplitHostPort(c.Address)
	server := c.asServer("/bin/sh", "-c", serve, "sh", filepath.Join(c.programs, "postgres"),
		"-D", "data", "-h", host, "-p", port, "-k", "", "-F", "-c", "shared_buffers=16MB")
	log, err := os.Create(filepath.Join(c.dir, "log"))
	must(t, err)
	defer log.Close() //nolint:errcheck // Only the server writes to it.
	server.Stderr = log
	lifeline, err := server.StdinPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = lifeline.Close()
		_ = server.Wait()
	})
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		conn, err := pgconn.Connect(t.Context(), c.URL(Superuser, "postgres"))
		if err == nil {
			must(t, conn.Close(t.Context()))
			return
		}
		if time.Now().After(deadline) {
			said, _ := os.ReadFile(log.Name())
			t.Fatalf("PostgreSQL did not start: %v\n%s", err, said)
		}
	}
}

// URL returns the address of a database, with the password.
func (c *Cluster) URL(role, database string) string {
	return (&url.URL{Scheme: "postgres", User: url.UserPassword(role, c.Password), Host: c.Address, Path: database}).String()
}

// Create makes a database, runs the seed in it as Owner, and returns its name.
func (c *Cluster) Create(t testing.TB, seed string) string {
	t.Helper()
	c.databases++
	name := "db" + strconv.Itoa(c.databases)
	c.Exec(t, c.URL(Superuser, "postgres"), "create database "+name+" owner "+Owner)
	c.Exec(t, c.URL(Owner, name), seed)
	return name
}

// Exec runs statements on a connection of their own.
func (c *Cluster) Exec(t testing.TB, address, statements string) {
	t.Helper()
	conn, err := pgconn.Connect(t.Context(), address)
	must(t, err)
	defer conn.Close(context.Background()) //nolint:errcheck // The statements have ended.
	must(t, conn.Exec(t.Context(), statements).Close())
}

// Dump returns what pg_dump says of a database: its schema, its rows in their order, and its sequences.
func (c *Cluster) Dump(t testing.TB, database string) string {
	t.Helper()
	dump := output(t, exec.Command(filepath.Join(c.programs, "pg_dump"), c.URL(Superuser, database)))
	// These lines hold a random key.
	return regexp.MustCompile(`(?m)^\\(un)?restrict .*$`).ReplaceAllString(dump, "")
}

// FreeAddress returns the host with a port that nothing listens on.
func FreeAddress(t testing.TB, host string) string {
	t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	must(t, err)
	must(t, listener.Close())
	return listener.Addr().String()
}

func (c *Cluster) asServer(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = c.dir, []string{"LC_ALL=C"}
	if os.Geteuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

// findPrograms returns the folder of the server's programs, which Debian keeps off the PATH.
func findPrograms(t testing.TB) string {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	found, err := exec.LookPath("initdb")
	if err != nil {
		t.Fatal("PostgreSQL is missing: `make test` installs it, and -short skips this test")
	}
	return filepath.Dir(found)
}

func output(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command.Path, err, out)
	}
	return string(out)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
