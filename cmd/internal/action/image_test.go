//go:build image

package action

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// container runs the image that `make image` built, with the mounts and the variables that GitHub's runner gives.
// It shares this machine's network, so a job here must never name a localhost URL without a start command.
func container(j *job) *exec.Cmd {
	args := []string{"run"}
	for _, folder := range []string{"workspace", "home", "workflow", "file_commands"} {
		args = append(args, "--volume", j.root+"/"+folder+":/github/"+folder)
	}
	for _, variable := range j.environ() {
		args = append(args, "--env", strings.ReplaceAll(variable, j.root, "/github"))
	}
	// Only the image's own settings may let root's git read the runner's checkout.
	must(j.t, os.RemoveAll(j.root+"/home/.gitconfig"))
	return exec.CommandContext(j.t.Context(), repositoryRoot+".ci/image", args...)
}

func TestImage(t *testing.T) {
	testWhole(t, container)
	t.Run("Node project", testNodeProject)
}

const nodeServer = `
const fs = require("fs"), os = require("os");
fs.writeFileSync("seen.txt", [os.userInfo().uid, ...Object.keys(process.env)].join("\n") + "\n");
require("http").createServer((request, response) => {
  const path = "kit/pagina" + (request.url === "/" ? "/index.html" : request.url);
  const type = path.endsWith(".mjs") ? "text/javascript" : "text/html; charset=utf-8";
  fs.readFile(path, (error, data) => response.writeHead(error ? 404 : 200, {"Content-Type": type}).end(data));
}).listen(process.env.PORT, "127.0.0.1");
`

func testNodeProject(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	must(t, listener.Close())

	j := newJob(t)
	j.checkOutKit()
	j.write("server.js", nodeServer)
	j.write("package.json", `{"scripts": {"start": "node server.js"}}`)
	j.push()
	j.env["PORT"], j.env["NPM_CONFIG_UPDATE_NOTIFIER"] = port, "false"
	j.input("site", "http://localhost:"+port)
	j.input("start", "corepack --version && npm start")
	j.input("strict", "true")
	j.expectKitFailures(j.run(container))

	owner := os.Getuid()
	if owner == 0 {
		owner = runnerID
	}
	seen := j.read("seen.txt")
	if !strings.HasPrefix(seen, fmt.Sprintln(owner)) {
		t.Errorf("the command did not run as user %d:\n%s", owner, seen)
	}
	for _, prefix := range []string{"INPUT_", "ACTIONS_", "GITHUB_"} {
		if strings.Contains(seen, "\n"+prefix) {
			t.Errorf("the command got %s variables:\n%s", prefix, seen)
		}
	}
	j.expectOneOwner()
}
