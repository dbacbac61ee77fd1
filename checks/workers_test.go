package checks_test

import (
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks"
)

// A worker that ran ahead of the checker's scripts would keep the browser's own timers and sockets. It takes many
// workers and a busy machine to lose that race.
func TestEveryWorkerIsWatchedFromItsFirstStatement(t *testing.T) {
	t.Parallel()
	b := startBackend(t, `-- app.js --
import { READS, tool } from './lib.js';
const source = URL.createObjectURL(new Blob(['postMessage("__webmcpCheck" in self)']));
const watched = () => new Promise(resolve => { new Worker(source).onmessage = ({ data }) => resolve(data); });
const answers = await Promise.all(Array.from({ length: 30 }, watched));
await fetch('/do/watched-' + answers.filter(Boolean).length);
tool({ name: 'get_hours', annotations: READS, execute: () => 'From nine to five' });
`)
	if _, err := checks.List(t.Context(), b.Options()); err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Compact(b.Writes()), []string{"GET /do/watched-30"}; !slices.Equal(got, want) {
		t.Errorf("the page reported %q, want %q", got, want)
	}
}
