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

	"github.com/jackc/pgx/v5/pgconn"
)

//go:embed index.html
var page []byte

const spendVoucher = `
	with spent as (insert into redemptions (voucher) values (1))
	update vouchers set uses = uses + 1 where id = 1 returning discount`

func main() {
	stall := flag.Bool("stall", false, "never answer the request that writes")
	flag.Parse()
	http.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	http.Handle("/api/products", answer("select count(*) from products", false))
	http.Handle("/api/voucher", answer(spendVoucher, *stall))
	log.Fatal(http.ListenAndServe(flag.Arg(0), nil))
}

func answer(query string, stall bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := ask(r.Context(), query)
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

func ask(ctx context.Context, query string) ([]byte, error) {
	conn, err := pgconn.Connect(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	results, err := conn.Exec(ctx, query).ReadAll()
	if err != nil {
		return nil, err
	}
	return results[0].Rows[0][0], nil
}
