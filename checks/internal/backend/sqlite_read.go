package backend

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ncruces/go-sqlite3"
)

// sqliteTables lists the tables that have rows of their own. Each comes with the virtual table that it stores, if its
// name says so: SQLite itself can tell only when it has that table's module.
const sqliteTables = `
	select name, (
		select name from sqlite_schema v
		where v.type = 'table' and v.rootpage = 0 and substr(t.name, 1, length(v.name)) = v.name
			and substr(t.name, length(v.name) + 1) in ('_content', '_data', '_idx', '_docsize', '_config', '_segments',
				'_segdir', '_stat', '_node', '_parent', '_rowid'))
	from sqlite_schema t where type = 'table' and rootpage > 0 and name not like 'sqlite\_%' escape '\'`

func readSQLite(conn *sqlite3.Conn) (_ *snapshot, err error) {
	transaction := conn.Begin()
	defer transaction.End(&err)
	if err := checkPages(conn); err != nil {
		return nil, err
	}
	read, spent := &snapshot{tables: map[string]*table{}}, &budget{}
	err = eachRow(conn, sqliteTables, func(r row) error {
		id, virtual := r[0].text, r[1].text
		t := &table{name: id}
		if virtual != "" {
			t.name, t.index = virtual, id != virtual+"_content"
		}
		read.tables[id] = t
		return readSQLiteTable(conn, id, t, spent)
	})
	return read, err
}

// checkPages bounds the file, which is copied whole.
func checkPages(conn *sqlite3.Conn) error {
	return eachRow(conn, "select page_count * page_size from pragma_page_count, pragma_page_size", func(r row) error {
		size, _ := strconv.Atoi(r[0].text)
		return (&budget{bytes: size}).check()
	})
}

func readSQLiteTable(conn *sqlite3.Conn, id string, t *table, spent *budget) error {
	// table_info leaves out generated columns.
	err := eachRow(conn, "select name, pk > 0 from pragma_table_info("+sqlite3.Quote(id)+")", func(r row) error {
		if r[1].text == "1" {
			t.key = append(t.key, len(t.columns))
		}
		t.columns = append(t.columns, column{name: r[0].text})
		return nil
	})
	if err != nil {
		return err
	}
	isRowID := func(c column) bool { return strings.EqualFold(c.name, "rowid") }
	if len(t.key) == 0 && !slices.ContainsFunc(t.columns, isRowID) {
		t.key, t.columns = []int{0}, slices.Insert(t.columns, 0, column{name: "rowid"})
	}
	query := fmt.Sprintf("select %s from %s not indexed", columnList(t), identifier(id))
	return eachRow(conn, query, func(r row) error {
		t.rows = append(t.rows, r)
		return spent.spend(r)
	})
}

func eachRow(conn *sqlite3.Conn, query string, visit func(row) error) error {
	statement, _, err := conn.Prepare(query)
	if err != nil {
		return err
	}
	defer statement.Close() //nolint:errcheck // It repeats the error of Step.
	for statement.Step() {
		r := make(row, statement.ColumnCount())
		for i := range r {
			r[i] = sqliteCell(statement, i)
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return statement.Err()
}

func sqliteCell(statement *sqlite3.Stmt, i int) cell {
	switch statement.ColumnType(i) {
	case sqlite3.INTEGER:
		return cell{literalCell, strconv.FormatInt(statement.ColumnInt64(i), 10)}
	case sqlite3.FLOAT:
		number := statement.ColumnFloat(i)
		if math.IsInf(number, 0) {
			return cell{textCell, fmt.Sprint(number)}
		}
		return cell{literalCell, strconv.FormatFloat(number, 'f', -1, 64)}
	case sqlite3.TEXT:
		return cell{textCell, statement.ColumnText(i)}
	case sqlite3.BLOB:
		return cell{blobCell, string(statement.ColumnRawBlob(i))}
	default:
		return cell{}
	}
}
