package postgrestest

import (
	"os"
	"os/exec"
	"testing"
)

// ShopSeed makes the tables of the shop.
const ShopSeed = `
	create table products (id serial primary key, name text);
	create table vouchers (id serial primary key, discount int, uses int);
	create table redemptions (id serial primary key, voucher int references vouchers);
	insert into products (name) values ('Lamp'), ('Desk');
	insert into vouchers (discount, uses) values (15, 0)`

// BuildShop writes a static program to the path. Run as `shop [-stall] HOST:PORT`, with a PostgreSQL URL or an SQLite
// file in DATABASE_URL, it serves two tools marked read-only: count_products, which is, and get_voucher, whose GET writes
// rows. With -stall, that request is never answered after it has written.
func BuildShop(t testing.TB, path string) {
	t.Helper()
	build := exec.Command("go", "build", "-o", path, "github.com/org/webmcp-check/checks/postgrestest/testdata/shop")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output(t, build)
}
