package backend

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Every row is held in memory and compared around each call, so a database must be a seed and not a copy of production.
const (
	maxRows  = 100_000
	maxBytes = 64 << 20
)

// snapshot is a database at one moment. It never changes, so snapshots can share tables.
type snapshot struct {
	// tables are by their names in SQL.
	tables map[string]*table
	// sequences are PostgreSQL's, by their names in SQL.
	sequences map[string]sequence
	// file is the copy of an SQLite database that was saved.
	file string
}

// table holds the stored columns of a table. Generated ones follow from them.
type table struct {
	// name is the one that a developer knows.
	name    string
	columns []column
	// key holds the indices of the columns that identify a row. Without any, rows are told apart by all their values.
	key  []int
	rows []row
	// index is set for what SQLite keeps behind a virtual table, whose rows mean nothing to a reader.
	index bool
	// stamp differs, in PostgreSQL, whenever the rows or the columns may.
	stamp string
}

type column struct{ name, sqlType string }

type row []cell

// cell is a value, exactly: two are equal only if the database holds the same.
type cell struct {
	kind cellKind
	text string
}

type cellKind byte

const (
	nullCell cellKind = iota
	textCell
	// A literalCell is a number or a boolean as JSON writes it.
	literalCell
	blobCell
)

func (t *table) equal(other *table) bool {
	return t == other || slices.Equal(t.columns, other.columns) && slices.EqualFunc(t.rows, other.rows, slices.Equal)
}

// pairs calls visit, in the order of their names, with the two states of each table that differs.
// A table that is absent on one side is empty there.
func pairs(before, after *snapshot, visit func(id string, before, after *table)) {
	if before == after {
		return
	}
	ids := slices.AppendSeq(slices.Collect(maps.Keys(before.tables)), maps.Keys(after.tables))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		old, current := before.tables[id], after.tables[id]
		if old == nil {
			old = current.emptied()
		}
		if current == nil {
			current = old.emptied()
		}
		if !old.equal(current) {
			visit(id, old, current)
		}
	}
}

func (t *table) emptied() *table {
	empty := *t
	empty.rows = nil
	return &empty
}

// differing lists the tables that differ.
func differing(before, after *snapshot) string {
	var names []string
	pairs(before, after, func(_ string, t, _ *table) { names = append(names, t.name) })
	return strings.Join(slices.Compact(names), ", ")
}

// budget counts what a snapshot holds.
type budget struct{ rows, bytes int }

func (b *budget) spend(rows ...row) error {
	for _, r := range rows {
		b.rows++
		for _, c := range r {
			b.bytes += len(c.text)
		}
	}
	return b.check()
}

func (b *budget) check() error {
	const remedy = "seed a smaller one, or use reset in place of database"
	switch {
	case b.rows > maxRows:
		return fmt.Errorf("it has more rows than the limit of %d; %s", maxRows, remedy)
	case b.bytes > maxBytes:
		return fmt.Errorf("it is larger than the limit of %d MiB; %s", maxBytes>>20, remedy)
	}
	return nil
}
