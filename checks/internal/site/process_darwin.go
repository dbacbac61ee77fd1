package site

import "golang.org/x/sys/unix"

// macOS hands orphans to launchd, so one that has also left the shell's group is out of reach.
const adoptsOrphans = false

func adoptOrphans() error { return nil }

func processes() []process {
	rows, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	all := make([]process, len(rows))
	for i := range rows {
		all[i] = process{int(rows[i].Proc.P_pid), int(rows[i].Eproc.Ppid), int(rows[i].Eproc.Pgid)}
	}
	return all
}
