package main

import (
	"path/filepath"
	"testing"
)

// BenchmarkApps times the battery on the applications in testdata/apps.
func BenchmarkApps(b *testing.B) {
	binary := buildChecker(b)
	b.Run("bundled", func(b *testing.B) {
		shop := bundledShop(b)
		race(b, binary.on("battery", shop), lighthouse(b, serveFolder(b, filepath.Join(shop.dir, "dist")), "place_order"))
	})
	b.Run("dev", func(b *testing.B) {
		race(b, binary.on("dev", shopOnVite(b, "dev")), binary.on("preview", shopOnVite(b, "preview")))
	})
	b.Run("server", func(b *testing.B) {
		counted := startLibrary(b, noLatency)
		battery := binary.on("battery", counted.site)
		battery.prepare = counted.forgetRequests
		race(b, battery, lighthouse(b, startLibrary(b, noLatency).address, "reserve_book"))
		b.ReportMetric(float64(counted.mostRequested("/")), "entry-GETs")
		b.ReportMetric(float64(counted.mostRequested(readOnLoad...)), "api-GETs")
	})
	b.Run("latency", func(b *testing.B) {
		race(b, binary.on("slow", startLibrary(b, slowAPI).site), binary.on("fast", startLibrary(b, noLatency).site))
	})
}
