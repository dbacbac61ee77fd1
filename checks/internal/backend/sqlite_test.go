package backend

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/org/webmcp-check/checks/options"
)

func TestSQLiteTablesOfEveryKind(t *testing.T) {
	a := sqliteApp(t, "wal")
	b := open(t, a.options())
	for statements, want := range map[string]string{
		"update tags set weight = 5 where rowid = 2":                `altered tags[].weight (2) 1 > 5`,
		`update "odd ""name" set "the value" = x'01' where b = 1`:   `altered odd "name[].the value (a, 1) \x00ff > \x01`,
		"insert into notes values ('call Bo')":                      `added notes[] (2)  > {"id":2,"c0":"call Bo"}`,
		"delete from old_notes":                                     `removed old_notes[] (1) {"docid":1,"c0body":"buy bread"} > `,
		"update places set x1 = 2":                                  `altered places ()  > `,
		"create table lazy (a); insert into lazy values ('a\"b\\')": `added lazy[] (1)  > {"rowid":1,"a":"a\"b\\"}`,
	} {
		same(t, changesOf(t, b, a, statements), []string{want})
		must(t, b.Restore(t.Context()))
	}
	// The app's own connection must find its search index whole.
	must(t, a.try("insert into notes (notes) values ('integrity-check'); select 'found' from notes where notes match 'Bo'"))
}

func TestSQLiteRefusals(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("These words are no database, however many they are."), 0o644))
	sqliteShell(t, filepath.Join(dir, "large.db"), "pragma synchronous = off; create table a as select zeroblob(65 << 20)")
	for name, want := range map[string]string{
		"missing.db": "missing.db: there is no such file", ".": "it is not a file",
		"notes.txt": "not a database", "large.db": "larger than the limit of 64 MiB",
	} {
		_, err := Open(t.Context(), &options.Options{Dir: dir, Database: name, AllowWrites: true})
		wantError(t, err, want)
	}
	left, err := os.ReadDir(dir)
	must(t, err)
	same(t, len(left), 2)
}

func TestSQLiteFollowsAFileThatResetReplaces(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "app.db")
	const script = "pragma journal_mode = wal; create table a (id integer primary key); insert into a values (1)"
	sqliteShell(t, file, script)
	found := sqliteShell(t, file, ".dump")
	b := open(t, &options.Options{
		Dir: dir, Database: "app.db", Reset: "rm app.db* && sqlite3 app.db '" + script + "'", AllowWrites: true,
	})
	a := &app{try: func(statements string) error { sqliteShell(t, file, statements); return nil }}
	for range 2 {
		same(t, changesOf(t, b, a, "delete from a"), []string{`removed a[] (1) {"id":1} > `})
		b.Soil()
		must(t, b.Restore(t.Context()))
		same(t, sqliteShell(t, file, ".dump"), found)
	}
}

func TestSQLiteSaysWhatAFailedCloseLeaves(t *testing.T) {
	a := sqliteApp(t, "wal")
	b := open(t, a.options())
	must(t, b.rows.db.(*sqlite).conn.BusyTimeout(0))
	must(t, a.try("delete from tags; begin immediate"))
	err := b.Close()
	wantError(t, err, "locked")
	wantError(t, err, "These tables still differ from before the run: tags.")
}

func TestSQLiteLeavesItsJournalToTheOwner(t *testing.T) {
	file := filepath.Join(t.TempDir(), "app.db")
	sqliteShell(t, file, "pragma journal_mode = wal; create table a (b)")
	owner := os.Geteuid()
	if owner == 0 {
		owner = 1001
		must(t, os.Chown(file, owner, owner))
	}
	open(t, &options.Options{Database: file, AllowWrites: true})
	for _, suffix := range []string{"-wal", "-shm"} {
		info, err := os.Stat(file + suffix)
		must(t, err)
		same(t, int(info.Sys().(*syscall.Stat_t).Uid), owner)
	}
}
