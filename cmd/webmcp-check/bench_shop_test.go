package main

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

const viteScript = "node_modules/vite/bin/vite.js"

// bundledShop builds testdata/apps/shop, to be checked from its dist folder.
func bundledShop(b *testing.B) benchSite {
	b.Helper()
	dir := copyFolder(b, "testdata/apps/shop")
	must(b, os.Symlink(fromMake(b, "SHOP_MODULES"), filepath.Join(dir, "node_modules")))
	runIn(b, dir, "node", viteScript, "build")
	return benchSite{dir: dir, args: []string{"dist"}, proofs: onlyFailure("delete_address", 13)}
}

// shopOnVite is the shop on `vite dev` or `vite preview`, which runs until the benchmark ends.
func shopOnVite(b *testing.B, subcommand string) benchSite {
	b.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(b, err)
	address := listener.Addr().(*net.TCPAddr)
	must(b, listener.Close())

	shop := bundledShop(b)
	shop.args = []string{"http://" + address.String()}
	vite := exec.CommandContext(b.Context(), "node", viteScript, subcommand,
		"--host", address.IP.String(), "--port", strconv.Itoa(address.Port), "--strictPort", "--logLevel", "error")
	vite.Dir, vite.Stderr = shop.dir, os.Stderr
	must(b, vite.Start())
	b.Cleanup(func() { _ = vite.Wait() })

	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if connection, err := net.DialTCP("tcp", nil, address); err == nil {
			must(b, connection.Close())
			return shop
		}
	}
	b.Fatalf("vite %s does not listen on %s", subcommand, address)
	return shop
}
