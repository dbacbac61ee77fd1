//go:build namespaces && linux

package action

import (
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks/postgrestest"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

// databaseVariable carries the service's URL from the runner to the container.
const databaseVariable = "WEBMCP_CHECK_TEST_DATABASE"

func TestNetworkDatabase(t *testing.T) { testDatabaseService(t, program) }

// testDatabaseService checks an app that the action starts, and whose PostgreSQL is the job service named postgres.
func testDatabaseService(t *testing.T, launcherOf func(*testing.T) launcher) {
	onBothHosts(t, func(runContainer func()) {
		cluster := postgrestest.Start(t, serviceAddress)
		name := cluster.Create(t, postgrestest.ShopSeed)
		before := cluster.Dump(t, name)
		t.Setenv(databaseVariable, strings.Replace(cluster.URL(postgrestest.Owner, name), serviceAddress, "postgres", 1))
		defer func() {
			if diff := cmp.Diff(before, cluster.Dump(t, name)); diff != "" {
				t.Errorf("the dump (-before +after):\n%s", diff)
			}
		}()
		runContainer()
	}, func() {
		j := newJob(t)
		j.write("webmcp-check.yml", "site: http://localhost:3000\nstart: ./shop 127.0.0.1:3000\n"+
			"allow-writes: true\ndatabase: ${WEBMCP_DATABASE_URL}\n")
		j.push()
		postgrestest.BuildShop(t, j.workspace+"/shop")
		j.env["DATABASE_URL"], j.env["WEBMCP_DATABASE_URL"] = os.Getenv(databaseVariable), os.Getenv(databaseVariable)
		got := j.run(launcherOf(t))

		writes := regexp.MustCompile(`^error .*title=read-only-writes::get_voucher: `)
		if got.code != failed || got.outputs["failures"] != "1" || !slices.ContainsFunc(got.commands, writes.MatchString) {
			t.Errorf("got exit %d, want one failure, of get_voucher:\n%s", got.code, got.log)
		}
		if evidence := "vouchers.uses changed in row 1"; !strings.Contains(got.log, evidence) {
			t.Errorf("the log does not say %q:\n%s", evidence, got.log)
		}
		database, err := url.Parse(os.Getenv(databaseVariable))
		must(t, err)
		password, _ := database.User.Password()
		if strings.Contains(got.log+got.summary+j.read(settings.ActionSARIF), password) {
			t.Error("the database's password is in the log, the summary or the SARIF file")
		}
	})
}
