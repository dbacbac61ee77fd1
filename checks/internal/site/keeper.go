package site

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

// The keeper is this program run again under keeperName. It is the parent of the start command and, on Linux, of every
// orphan that the command leaves. It reads a job from its input and ends the whole tree when that input closes, which
// the kernel sees to even after SIGKILL. The command's output is the keeper's standard error; its standard output says
// how the command ended, if that happened by itself.
const keeperName = "webmcp-check-keeper"

const (
	// grace is how long processes get between SIGTERM and SIGKILL, and again to vanish after that.
	grace = 2 * time.Second
	// treePoll paces looks at the tree, since only a direct child's end sends a signal.
	treePoll = 100 * time.Millisecond
)

// job is what a keeper runs.
type job struct {
	Command, Dir string
	Env          []string
	User         *options.User
}

// This is in init so that every program that imports the package, tests included, can be its own keeper.
func init() {
	if len(os.Args) == 1 && os.Args[0] == keeperName {
		keep()
		syscall.Exit(0)
	}
}

func keep() {
	// Catching SIGPIPE keeps a write to a dead parent from ending the keeper before its tree.
	ctx, cancel := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer cancel()
	var j job
	if json.NewDecoder(os.Stdin).Decode(&j) != nil {
		return
	}
	released := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		close(released)
	}()

	t := tree{changed: make(chan os.Signal, 1)}
	signal.Notify(t.changed, syscall.SIGCHLD)
	input, err := t.plant(j)
	if err != nil {
		fmt.Printf("could not be run (%v)", err)
		return
	}
	defer input.Close() //nolint:errcheck // Nothing was written.
	defer t.end()
	for t.ending == "" {
		select {
		case <-released:
			return
		case <-ctx.Done():
			t.ending = "was ended by a signal"
		case <-t.changed:
			t.reap()
		case <-t.nextLook():
		}
		// A shell that exits with 0 may have left its server in the background.
		if t.ending == "" && t.shellDone && len(t.members()) == 0 {
			t.ending = "exited with status 0"
		}
	}
	fmt.Print(t.ending)
}

// tree is the shell of a job with everything that descends from it.
type tree struct {
	shell     int
	shellDone bool
	ending    string
	changed   chan os.Signal
}

// plant starts the shell. Its input stays open until the result is closed, as esbuild and others quit when it ends.
func (t *tree) plant(j job) (io.Closer, error) {
	if err := adoptOrphans(); err != nil {
		return nil, err
	}
	shell := exec.Command("/bin/sh", "-c", j.Command)
	shell.Dir, shell.Env, shell.Stdout, shell.Stderr = j.Dir, j.Env, os.Stderr, os.Stderr
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if u := j.User; u != nil && (int(u.UID) != os.Getuid() || int(u.GID) != os.Getgid()) {
		shell.SysProcAttr.Credential = &syscall.Credential{Uid: u.UID, Gid: u.GID}
	}
	input, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	t.shell = shell.Process.Pid
	return input, nil
}

// nextLook never fires while the shell lives.
func (t *tree) nextLook() <-chan time.Time {
	if !t.shellDone {
		return nil
	}
	return time.After(treePoll)
}

// reap collects the children that have ended.
func (t *tree) reap() {
	for {
		var status syscall.WaitStatus
		pid, _ := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			return
		}
		if pid != t.shell || t.shellDone {
			continue
		}
		t.shellDone = true
		if status.Signaled() {
			t.ending = fmt.Sprintf("was ended by a signal (%v)", status.Signal())
		} else if status.ExitStatus() != 0 {
			t.ending = fmt.Sprintf("exited with status %d", status.ExitStatus())
		}
	}
}

// process is one row of the system's process table.
type process struct{ id, parent, group int }

// members returns the keeper's descendants, and the shell's group with its descendants where orphans are not adopted.
func (t *tree) members() []int {
	self := os.Getpid()
	children := map[int][]int{}
	for _, p := range processes() {
		if !adoptsOrphans && p.group == t.shell {
			p.parent = self
		}
		children[p.parent] = append(children[p.parent], p.id)
	}
	found := []int{self}
	for i := 0; i < len(found); i++ {
		id := found[i]
		found = append(found, children[id]...)
		delete(children, id)
	}
	return found[1:]
}

// end asks every member to quit, then kills whatever remains or appears.
func (t *tree) end() {
	began := time.Now()
	for first := true; time.Since(began) < 2*grace; first = false {
		t.reap()
		members := t.members()
		if len(members) == 0 {
			return
		}
		for _, id := range members {
			if first {
				_ = syscall.Kill(id, syscall.SIGTERM)
			} else if time.Since(began) > grace {
				_ = syscall.Kill(id, syscall.SIGKILL)
			}
		}
		select {
		case <-t.changed:
		case <-time.After(treePoll):
		}
	}
}
