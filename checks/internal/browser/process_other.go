//go:build !linux

package browser

import "syscall"

// Should the checker be killed, the browser ends itself when its pipe closes.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
