package main

import (
	"runtime/debug"
	"strings"
)

// version is set by a release's build, with -ldflags "-X main.version=1.2.3".
var version string

// productVersion is the release's version, else the one that the Go toolchain recorded, without a leading v.
func productVersion() string {
	if version != "" {
		return strings.TrimPrefix(version, "v")
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
