package checks_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// Its findings are on tools that need each other's ids and witnesses, on one that a call registers, and on pages.
const shardedSite = `
-- index.html --
<!doctype html>
<html lang="en">
<a href="/login.html">Account</a> <a href="/reviews.html">Reviews</a>
<script type="module" src="/app.js"></script>
-- login.html --
<!doctype html>
<form><input type="password"></form>
-- reviews.html --
<!doctype html>
<script type="module">
import { READS, tool } from './lib.js';
tool({ name: 'read_reviews', annotations: READS, execute: () => [{ text: 'Fine. CANARIO-7f3a' }] });
</script>
-- _headers --
/*
  X-Frame-Options: DENY
-- app.js --
import { MATTERS, READS, STRING, agrees, takes, tool } from './lib.js';
const tickets = [];
tool({ name: 'list_tickets', annotations: READS, execute: () => ({ tickets }) });
tool({ name: 'buy_ticket', annotations: MATTERS, async execute(_, { signal }) {
  if (!await agrees('Buy a ticket?', signal)) return { bought: false };
  tickets.push({ id: 't-' + (41 + tickets.length) });
  return tickets.at(-1);
} });
tool({ name: 'cancel_ticket', inputSchema: takes({ id: STRING }), execute({ id }) {
  const index = tickets.findIndex(ticket => ticket.id === id);
  return index < 0 ? { error: 'No such ticket.' } : { cancelled: tickets.splice(index, 1) };
} });
tool({ name: 'open_settings', execute() {
  tool({ name: 'delete_account', annotations: MATTERS, execute: () => fetch('/account', { method: 'DELETE' }).then(() => 'Deleted.') });
  return 'Opened.';
} });
`

func spellFindings(report *rules.Report) (lines []string) {
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprintln(f.Subject, f.Rule, f.Level, f.Message, f.Observed, f.Steps, f.Place))
	}
	return lines
}

func TestShardsAndRepeatsGiveTheWholeRun(t *testing.T) {
	t.Parallel()
	opts := options.Options{Site: ".", Dir: writeSite(t, shardedSite)}
	whole := runBattery(t, opts)
	if diff := cmp.Diff([]string{
		"/login.html missing-permissions-policy", "cancel_ticket no-confirmation", "cancel_ticket unmarked-state-change",
		"delete_account false-success", "delete_account no-confirmation", "read_reviews unmarked-untrusted-content",
	}, findingsOf(whole)); diff != "" {
		t.Fatal(diff)
	}

	t.Run("again", func(t *testing.T) {
		t.Parallel()
		if diff := cmp.Diff(whole, runBattery(t, opts)); diff != "" {
			t.Error(diff)
		}
	})
	part := func(t *testing.T, index, count int) *rules.Report {
		t.Helper()
		own := opts
		own.Shard = options.Shard{Index: index, Count: count}
		return runBattery(t, own)
	}
	for _, count := range []int{2, 3} {
		t.Run(fmt.Sprint(count, " shards"), func(t *testing.T) {
			t.Parallel()
			var findings []string
			tools := 0
			for index := range count {
				report := part(t, index+1, count)
				if len(report.Tools) == len(whole.Tools) {
					t.Errorf("shard %d has every tool", index+1)
				}
				findings, tools = append(findings, spellFindings(report)...), tools+len(report.Tools)
			}
			if diff := cmp.Diff(slices.Sorted(slices.Values(spellFindings(whole))), slices.Sorted(slices.Values(findings))); diff != "" {
				t.Error(diff)
			}
			if tools != len(whole.Tools) {
				t.Errorf("the shards have %d tools, and the whole run %d", tools, len(whole.Tools))
			}
		})
	}
	t.Run("empty shard", func(t *testing.T) {
		t.Parallel()
		if report := part(t, 40, 40); len(report.Tools)+len(report.Findings) > 0 {
			t.Error(describeReport(report))
		}
	})
}
