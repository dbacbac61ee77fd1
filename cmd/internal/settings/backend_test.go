package settings

import (
	"slices"
	"strings"
	"testing"
)

func TestBackendSettings(t *testing.T) {
	const config = "allow-writes: true\ndatabase: data/app.db\nreset: npm run seed"
	files := texts{"index.html": "", "api/check.yml": config}
	for name, test := range map[string]struct {
		args            []string
		database, reset string
	}{
		"from the config's folder": {nil, "api/data/app.db", "cd 'api' && npm run seed"},
		"flags win":                {[]string{"--database", "b.db", "--reset", "make seed"}, "b.db", "make seed"},
		"writes turned off":        {[]string{"--allow-writes=false"}, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			got := mustLoad(t, files, nil, append(test.args, "--config", "api/check.yml")...)
			same(t, [2]string{got.Database, got.Reset}, [2]string{test.database, test.reset})
		})
	}
}

func TestDatabasePasswordIsASecret(t *testing.T) {
	const password = "s3/cr#t @%41"
	env := texts{"WEBMCP_DB": password, "WEBMCP_URL": "postgres://app:s3%2Fcr%23t%20%40%2541@db/shop"}
	for _, database := range []string{"postgres://app:${WEBMCP_DB}@db/shop", "${WEBMCP_URL}", env["WEBMCP_URL"]} {
		files := texts{"index.html": "", "api/check.yml": "allow-writes: true\ndatabase: " + database}
		got := mustLoad(t, files, env, "--config", "api/check.yml")
		same(t, got.Database, env["WEBMCP_URL"])
		same(t, slices.Contains(got.Secrets, password), true)
	}
}

func TestBackendRefusals(t *testing.T) {
	for config, want := range map[string]string{
		"database: app.db": "database needs allow-writes",
		"reset: make seed": "reset needs allow-writes",
		"allow-writes: true\ndatabase: ${DATABASE_URL}":                   "only variables named WEBMCP_*",
		"allow-writes: true\ndatabase: postgres://a:${WEBMCP_NONE}@db/x":  "WEBMCP_NONE is not set",
		"allow-writes: true\ndatabase: mysql://a:hunter2@db/x":            "for another store, use reset",
		"allow-writes: true\ndatabase: postgres://a:hunter2/x@db/x":       "percent-encoded",
		"allow-writes: true\ndatabase: postgres://a:12/hunter2@db/x":      "percent-encoded",
		"allow-writes: true\ndatabase: host=db user=app password=hunter2": "no keyword list",
	} {
		_, err := load(t, texts{"index.html": "", ConfigName: config}, nil)
		wantError(t, err, want)
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the password is in: %v", err)
		}
	}
}

func TestReadsNameOperations(t *testing.T) {
	got := mustLoad(t, texts{"index.html": "", ConfigName: `reads: ["post /rpc  Reports.revenue", socket /ws typing]`}, nil)
	same(t, got.Reads, []string{"POST /rpc Reports.revenue", "SOCKET /ws typing"})
	_, err := load(t, texts{"index.html": "", ConfigName: "reads: [POST /rpc a b]"}, nil)
	wantError(t, err, "is not a request")
}

func TestTheRecipesConfigLoads(t *testing.T) {
	config := firstGroups("(?s)```yaml\n(.*?)```", repositoryFile(t, "docs/backends.md"))[0]
	env := texts{"WEBMCP_DATABASE_URL": "postgres://app@localhost/shop", "WEBMCP_PASSWORD": "hunter2"}
	same(t, mustLoad(t, texts{ConfigName: config}, env).Database, env["WEBMCP_DATABASE_URL"])
}
