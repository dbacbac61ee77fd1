package backend

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

const (
	userTables      lang.List = "database.users"
	passwordColumns lang.List = "secret.password"
)

// reference is a foreign key of one column. Its tables are given by their ids in a snapshot.
type reference struct{ table, column, target string }

// Spread shows what tools make of other people's text. Where a row that was added since Keep has a column that starts
// with marker, it puts text in front of that column in the rows of other users. It returns those columns, as
// "comments.body". Restore and Close take the text out again, and Changes does not report it.
func (b *Backend) Spread(ctx context.Context, marker, text string) (columns []string, err error) {
	if !b.Witnesses() {
		return nil, nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	_, now, err := b.rows.advance(ctx)
	if err != nil {
		return nil, b.redact(err)
	}
	references, err := b.rows.db.references(ctx)
	if err != nil {
		return nil, b.redact(fmt.Errorf("cannot read the foreign keys of %s: %w", b.rows.db, err))
	}
	for _, id := range slices.Sorted(maps.Keys(now.tables)) {
		t := now.tables[id]
		own, marked := markedRow(b.rows.kept.tables[id], t, marker)
		others := othersThan(own, t, ownerColumns(now, id, references))
		for _, name := range marked {
			if others == "" {
				break
			}
			quoted := identifier(name)
			change := fmt.Sprintf("set %s = %s || %[1]s where %[1]s <> '' and %[3]s", quoted, literal(text+" "), others)
			// A constraint or a trigger may forbid the text, which then proves nothing.
			if count, err := b.rows.db.update(ctx, id, change); err == nil && count > 0 {
				columns = append(columns, t.name+"."+name)
			}
		}
	}
	if columns != nil {
		_, _, err = b.rows.look(ctx, b.rows.db.read, true)
	}
	return columns, b.redact(err)
}

// markedRow returns the first new row that holds a visitor's text, with the columns that do. A row that was there
// before says nothing of who the visitor is: an editor alters other people's.
func markedRow(before, after *table, marker string) (own row, columns []string) {
	if before == nil || before == after || after.index {
		return nil, nil
	}
	old := map[string]bool{}
	for _, r := range before.rows {
		old[identity(before, r)] = true
	}
	for _, r := range after.rows {
		for i, c := range r {
			// What goes on with a hyphen is a slug that was made of the text.
			rest, marked := strings.CutPrefix(c.text, marker)
			if marked && c.kind == textCell && !slices.Contains(after.key, i) && strings.IndexAny(rest, "-_") != 0 && !old[identity(after, r)] {
				columns = append(columns, after.columns[i].name)
			}
		}
		if columns != nil {
			return r, columns
		}
	}
	return nil, nil
}

// ownerColumns returns those of a table that refer to people who sign in. Another project or customer may well be the
// same person's.
func ownerColumns(s *snapshot, id string, references []reference) (columns []string) {
	isPassword := func(c column) bool { return passwordColumns.Any(lang.Split(c.name)) }
	for _, r := range references {
		target := s.tables[r.target]
		if r.table == id && target != nil && (userTables.Ends(lang.Split(target.name)) || slices.ContainsFunc(target.columns, isPassword)) {
			columns = append(columns, r.column)
		}
	}
	return columns
}

// othersThan returns the condition for rows that differ from own in each owner that it has, or "" if it has none.
// A row without an owner, which is the site's, does not meet it.
func othersThan(own row, t *table, owners []string) string {
	var terms []string
	for i, c := range own {
		if name := t.columns[i].name; slices.Contains(owners, name) && (c.kind == textCell || c.kind == literalCell) {
			terms = append(terms, fmt.Sprintf("cast(%s as text) <> %s", identifier(name), literal(c.text)))
		}
	}
	return strings.Join(terms, " and ")
}

func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
