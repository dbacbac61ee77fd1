package main

import (
	"encoding/json"
	"os"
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

func TestTheDatabaseIsPutBack(t *testing.T) {
	cluster := postgrestest.Start(t, "127.0.0.1")
	shop := filepath.Join(t.TempDir(), "shop")
	postgrestest.BuildShop(t, shop)
	prepare := func(t *testing.T, shopFlags string, args ...string) shopRun {
		name, address := cluster.Create(t, postgrestest.ShopSeed), postgrestest.FreeAddress(t, "127.0.0.1")
		database := cluster.URL(postgrestest.Owner, name)
		r := shopRun{dump: func() string { return cluster.Dump(t, name) }}
		r.watchedRun = watch(t, "", append(args, "--allow-writes", "--database", database,
			"--start", shop+" "+shopFlags+" "+address, "http://"+address)...)
		r.Env, r.before = append(r.Env, "DATABASE_URL="+database), r.dump()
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
			if strings.Contains(string(r.report(name))+r.stdout.String()+r.stderr.String(), cluster.Password) {
				t.Errorf("the password is in %s or the output", name)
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
	if shown := r.stdout.String(); !strings.Contains(shown, "vouchers") && !strings.Contains(shown, "redemptions") {
		r.t.Errorf("the report names no table:\n%s", shown)
	}
}
