//go:build image && namespaces && linux

package action

import "testing"

func TestImageNetworkDatabase(t *testing.T) {
	// Docker would run the container in its daemon's network, and not in the test's.
	t.Setenv("NO_DOCKER", "1")
	testDatabaseService(t, func(*testing.T) launcher { return container })
}
