// Command shop serves two tools that claim to read. One of them spends a voucher, which only the database shows.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/ncruces/go-sqlite3"
)

//go:embed index.html
var page []byte

const spendVoucher = `
	insert into redemptions (voucher) values (1);
	update vouchers set uses = uses + 1 where id = 1`

func main() {
	stall := flag.Bool("stall", false, "never answer the request that writes")
	flag.Parse()
	http.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	http.Handle("/api/products", answer("", "select count(*) from products", false))
	http.Handle("/api/voucher", answer(spendVoucher, "select discount from vouchers", *stall))
	log.Fatal(http.ListenAndServe(flag.Arg(0), nil))
}

// answer runs the statements, and replies with the query's first value.
func answer(statements, query string, stall bool) http.HandlerFunc {
	database, ask := os.Getenv("DATABASE_URL"), askSQLite
	if strings.HasPrefix(database, "postgres") {
		ask = askPostgres
	}
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := ask(r.Context(), database, statements, query)
		switch {
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		case stall:
			<-r.Context().Done()
		default:
			w.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(w, `{"value": %s}`, value)
		}
	}
}

func askPostgres(ctx context.Context, url, statements, query string) ([]byte, error) {
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	results, err := conn.Exec(ctx, statements+";"+query).ReadAll()
	if err != nil {
		return nil, err
	}
	return results[len(results)-1].Rows[0][0], nil
}

func askSQLite(_ context.Context, file, statements, query string) ([]byte, error) {
	conn, err := sqlite3.Open(file)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := conn.Exec("pragma busy_timeout = 5000; begin;" + statements + "; commit"); err != nil {
		return nil, err
	}
	rows, _, err := conn.Prepare(query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	if !rows.Step() {
		return nil, fmt.Errorf("no row: %v", rows.Err())
	}
	return []byte(rows.ColumnText(0)), nil
}
