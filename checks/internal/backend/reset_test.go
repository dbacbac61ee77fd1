package backend

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

func TestNoBackend(t *testing.T) {
	b := open(t, &options.Options{AllowWrites: true})
	same(t, b == nil && !b.Witnesses(), true)
	b.Soil()
	columns, err := b.Spread(t.Context(), "mine", "theirs")
	must(t, err)
	same(t, columns, nil)
	must(t, b.Keep(t.Context()))
	must(t, b.Restore(t.Context()))
}

func TestBackendNeedsAllowWrites(t *testing.T) {
	for _, opts := range []options.Options{{Database: "app.db"}, {Reset: "true"}} {
		_, err := Open(t.Context(), &opts)
		wantError(t, err, "need allow-writes")
	}
}

func TestResetRunsOnlyWhenOwed(t *testing.T) {
	for steps, want := range map[string]string{"": "", "r": "", "s": "x", "ssrr": "x", "srs": "xx"} {
		dir := t.TempDir()
		b := open(t, &options.Options{Dir: dir, Reset: "printf x >>runs", AllowWrites: true})
		same(t, b.Witnesses(), false)
		for _, step := range steps {
			if step == 's' {
				b.Soil()
			} else {
				must(t, b.Restore(t.Context()))
			}
		}
		must(t, b.Close())
		runs, _ := os.ReadFile(filepath.Join(dir, "runs"))
		same(t, string(runs), want)
	}
}

func TestFailedResetShowsItsUserAndEnvironment(t *testing.T) {
	t.Setenv("INPUT_TOKEN", "the runner's")
	opts := &options.Options{
		Dir: "/", Reset: `seq 100; echo "$(id -u) [$INPUT_TOKEN] $PASSWORD" >&2; exit 3`,
		AllowWrites: true, Secrets: []string{"hunter2"},
	}
	opts.Machine.StartEnv = []string{"PASSWORD=hunter2", "PATH=/usr/bin:/bin"}
	user := os.Geteuid()
	if user == 0 {
		user, opts.Machine.StartUser = 1001, &options.User{UID: 1001, GID: 1001}
	}
	b := open(t, opts)
	b.Soil()
	err := b.Restore(t.Context())
	wantError(t, err, "the reset command failed (exit status 3). Its output ends:\n  | 82\n")
	wantError(t, err, fmt.Sprintf("  | %d [] [redacted]", user))
	wantError(t, b.Close(), "the backend may still hold what the tools wrote: the reset command failed")
}

func TestCloseRepeatsAResetThatWasCutShort(t *testing.T) {
	dir := t.TempDir()
	b := open(t, &options.Options{Dir: dir, Reset: "test -e fast || sleep 60; touch done", AllowWrites: true})
	b.Soil()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	wantError(t, b.Restore(ctx), "cut short")
	must(t, os.WriteFile(filepath.Join(dir, "fast"), nil, 0o644))
	must(t, b.Close())
	_, err := os.Stat(filepath.Join(dir, "done"))
	must(t, err)
}
