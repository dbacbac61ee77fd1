package backend

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/options"
)

// runReset waits for the shell alone, and leaves running what it put in the background, such as a restarted store.
func runReset(ctx context.Context, opts *options.Options) error {
	// A pipe would be held open by such a process, and would end it when closed.
	output, err := os.CreateTemp("", "webmcp-check-reset-")
	if err != nil {
		return fmt.Errorf("cannot run the reset command: %w", err)
	}
	_ = os.Remove(output.Name())
	defer output.Close() //nolint:errcheck // The file is already gone.

	shell := exec.CommandContext(ctx, "/bin/sh", "-c", opts.Reset)
	shell.Dir, shell.Env, shell.Stdout, shell.Stderr = opts.Dir, opts.Machine.StartEnv, output, output
	// Without a terminal a prompt fails at once, and a second Ctrl-C does not cut the last reset short.
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if u := opts.Machine.StartUser; u != nil && (int(u.UID) != os.Getuid() || int(u.GID) != os.Getgid()) {
		shell.SysProcAttr.Credential = &syscall.Credential{Uid: u.UID, Gid: u.GID}
	}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }

	err = shell.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("the reset command was cut short: %w", context.Cause(ctx))
	case exited:
		return fmt.Errorf("the reset command failed (%w). %s", err, secrets.QuoteEnd(endOf(output), opts.Secrets))
	}
	return fmt.Errorf("cannot run the reset command: %w", err)
}

// endOf returns the last part of a file.
func endOf(file *os.File) []byte {
	size, _ := file.Seek(0, io.SeekEnd)
	end, _ := io.ReadAll(io.NewSectionReader(file, max(0, size-secrets.OutputBytes), secrets.OutputBytes))
	return end
}
