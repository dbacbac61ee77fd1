package backend

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// A busy table, such as an audit log, must not crowd out the one row that matters in another. So the bound is first
// on each kind of change in each table, and then on the whole.
const (
	maxPerKind = 10
	maxChanges = 100
)

// comparison gathers the changes between two snapshots.
type comparison struct {
	shower
	changes []rankedChange
	counts  map[tableKind]int
}

type tableKind struct {
	table string
	kind  record.ChangeKind
}

// rankedChange is a change and how many of its kind came before it in its table.
type rankedChange struct {
	record.Change
	rank int
}

// compare returns removals first, then alterations, then additions.
func compare(before, after *snapshot, secrets []string) []record.Change {
	c := comparison{shower: shower{secrets}, counts: map[tableKind]int{}}
	var indexes []string
	pairs(before, after, func(_ string, old, current *table) {
		if current.index {
			indexes = append(indexes, current.name)
		} else {
			c.tables(old, current)
		}
	})
	// An index that changed along with rows is explained by them.
	if len(c.changes) == 0 {
		for _, name := range slices.Compact(indexes) {
			c.note(name, record.Altered, func(*record.Change) {})
		}
	}

	slices.SortStableFunc(c.changes, func(a, b rankedChange) int { return a.rank - b.rank })
	var changes []record.Change
	for _, kind := range []record.ChangeKind{record.Removed, record.Altered, record.Added} {
		for _, change := range c.changes[:min(len(c.changes), maxChanges)] {
			if change.Kind == kind {
				changes = append(changes, change.Change)
			}
		}
	}
	return changes
}

// note calls describe only for a change within the bound, since showing values is the costly part.
func (c *comparison) note(table string, kind record.ChangeKind, describe func(*record.Change)) {
	rank := c.counts[tableKind{table, kind}]
	if rank == maxPerKind {
		return
	}
	c.counts[tableKind{table, kind}]++
	change := record.Change{Channel: record.Database, Store: table, Kind: kind}
	describe(&change)
	c.changes = append(c.changes, rankedChange{change, rank})
}

func (c *comparison) tables(before, after *table) {
	// Several rows share an identity where there is no key, and where SQLite lets a key be null.
	waiting := map[string][]int{}
	for i, r := range after.rows {
		id := identity(after, r)
		waiting[id] = append(waiting[id], i)
	}
	paired := make([]bool, len(after.rows))
	for _, old := range before.rows {
		id := identity(before, old)
		if queue := waiting[id]; len(queue) > 0 {
			waiting[id], paired[queue[0]] = queue[1:], true
			c.rows(before, after, old, after.rows[queue[0]])
			continue
		}
		c.note(before.name, record.Removed, func(change *record.Change) {
			change.Path, change.Record, change.Before = "[]", c.key(before, old), c.row(before, old)
		})
	}
	for i, r := range after.rows {
		if !paired[i] {
			c.note(after.name, record.Added, func(change *record.Change) {
				change.Path, change.Record, change.After = "[]", c.key(after, r), c.row(after, r)
			})
		}
	}
}

// rows matches columns by name, since a tool may have run a migration.
func (c *comparison) rows(before, after *table, old, current row) {
	if slices.Equal(old, current) {
		return
	}
	for i, col := range after.columns {
		var was cell
		if at := slices.IndexFunc(before.columns, func(other column) bool { return other.name == col.name }); at >= 0 {
			was = old[at]
		}
		if was != current[i] {
			c.note(after.name, record.Altered, func(change *record.Change) {
				change.Path, change.Record = "[]."+col.name, c.key(after, current)
				change.Before, change.After = c.value(after, i, was), c.value(after, i, current[i])
			})
		}
	}
}

func identity(t *table, r row) string {
	var id strings.Builder
	for i, c := range r {
		if len(t.key) == 0 || slices.Contains(t.key, i) {
			id.WriteByte(byte(c.kind))
			id.WriteString(strconv.Itoa(len(c.text)))
			id.WriteByte(':')
			id.WriteString(c.text)
		}
	}
	return id.String()
}
