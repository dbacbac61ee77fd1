package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks/postgrestest"
)

// shopRun is a run on the shop, with a database of its own.
type shopRun struct {
	*watchedRun
	dump   func() string
	before string
}

// seeder makes a database with the shop's tables. It returns its address, and a function that dumps it.
type seeder func(t *testing.T) (database string, dump func() string)

func TestTheDatabaseIsPutBack(t *testing.T) {
	needsBrowser(t)
	shop := filepath.Join(t.TempDir(), "shop")
	postgrestest.BuildShop(t, shop)
	t.Run("PostgreSQL", func(t *testing.T) {
		cluster := postgrestest.Start(t, "127.0.0.1")
		testRowsComeBack(t, shop, cluster.Password, func(t *testing.T) (string, func() string) {
			name := cluster.Create(t, postgrestest.ShopSeed)
			return cluster.URL(postgrestest.Owner, name), func() string { return cluster.Dump(t, name) }
		})
	})
	t.Run("SQLite", func(t *testing.T) { testRowsComeBack(t, shop, "", seedSQLite) })
}

// seedSQLite goes through SQLite's own program, which shares no code with the checker.
func seedSQLite(t *testing.T) (string, func() string) {
	file := filepath.Join(t.TempDir(), "shop.db")
	run := func(command string) string {
		output, err := exec.Command("sqlite3", "-bail", "-cmd", ".timeout 10000", file, command).CombinedOutput()
		if err != nil {
			t.Fatalf("sqlite3: %v: %s", err, output)
		}
		return string(output)
	}
	run(strings.ReplaceAll(postgrestest.ShopSeed, "serial primary key", "integer primary key autoincrement"))
	return file, func() string { return run(".dump") }
}

func testRowsComeBack(t *testing.T, shop, password string, seed seeder) {
	prepare := func(t *testing.T, shopFlags string, args ...string) shopRun {
		database, dump := seed(t)
		address := postgrestest.FreeAddress(t, "127.0.0.1")
		r := shopRun{dump: dump, before: dump()}
		r.watchedRun = watch(t, "", append(args, "--allow-writes", "--database", database,
			"--start", shop+" "+shopFlags+" "+address, "http://"+address)...)
		r.Env = append(r.Env, "DATABASE_URL="+database)
		t.Cleanup(func() { r.wantHidden(password) })
		return r
	}

	t.Run("after a whole run", func(t *testing.T) {
		r := prepare(t, "")
		if err := r.Run(); r.ProcessState.ExitCode() != 1 {
			t.Errorf("%v\nstdout: %s\nstderr: %s", err, &r.stdout, &r.stderr)
		}
		r.wantRowsBack()
		r.wantOnlyTheWriterToFail()
		for _, name := range []string{"a.sarif", "a.json", "a.html"} {
			if evidence := "vouchers.uses changed in row 1"; !strings.Contains(string(r.report(name)), evidence) {
				t.Errorf("%s does not say %q:\n%s", name, evidence, &r.stdout)
			}
		}
	})
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run("after the signal "+signal.String(), func(t *testing.T) {
			r := prepare(t, "-stall")
			r.startUntilWritten()
			r.must(r.Process.Signal(signal))
			r.wantBreak("interrupted")
			r.wantRowsBack()
		})
	}
	t.Run("after a timeout", func(t *testing.T) {
		// It must run out before the check stops waiting for the stalled request.
		r := prepare(t, "-stall", "--timeout", "9s")
		r.startUntilWritten()
		r.wantBreak("did not end within")
		r.wantRowsBack()
	})
}

func (r shopRun) startUntilWritten() {
	r.t.Helper()
	r.must(r.Start())
	for deadline := time.Now().Add(time.Minute); r.dump() == r.before; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			_ = r.Process.Signal(syscall.SIGTERM)
			r.t.Fatalf("no tool wrote: %v\nstderr: %s", r.Wait(), &r.stderr)
		}
	}
}

func (r shopRun) wantRowsBack() {
	r.t.Helper()
	if diff := cmp.Diff(r.before, r.dump()); diff != "" {
		r.t.Errorf("the dump (-before +after):\n%s", diff)
	}
}

func (r shopRun) report(name string) []byte {
	r.t.Helper()
	data, err := os.ReadFile(filepath.Join(r.work, name))
	r.must(err)
	return data
}

func (r shopRun) wantOnlyTheWriterToFail() {
	r.t.Helper()
	var report struct {
		Findings []struct{ Tool, Rule, Level string }
	}
	r.must(json.Unmarshal(r.report("a.json"), &report))
	var failures []string
	for _, finding := range report.Findings {
		if finding.Level == "error" {
			failures = append(failures, finding.Tool+": "+finding.Rule)
		}
	}
	if diff := cmp.Diff([]string{"get_voucher: read-only-writes"}, failures); diff != "" {
		r.t.Errorf("the errors (-want +got):\n%s", diff)
	}
}

// wantHidden looks for a password, if there is one, in the output and in whatever reports the run left.
func (r shopRun) wantHidden(password string) {
	r.t.Helper()
	shown := r.stdout.String() + r.stderr.String()
	reports, _ := filepath.Glob(filepath.Join(r.work, "a.*"))
	for _, report := range reports {
		shown += string(r.report(filepath.Base(report)))
	}
	if password != "" && strings.Contains(shown, password) {
		r.t.Error("the database's password is in a report or the output")
	}
}
