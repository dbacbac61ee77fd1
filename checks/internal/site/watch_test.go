package site

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

// causeOfDeath kills the server that answers for a site, and returns what Watch and Alive then both say.
func causeOfDeath(t *testing.T, s *Site) string {
	t.Helper()
	ctx, cancel := s.Watch(t.Context())
	defer cancel()
	must(t, s.Alive(ctx))
	must(t, syscall.Kill(serverID(t, s), syscall.SIGKILL))
	<-ctx.Done()
	cause := context.Cause(ctx).Error()
	holds(t, fmt.Sprint(s.Alive(t.Context())), cause)
	return cause
}

func waitsOutARestart(t *testing.T) {
	if testing.Short() {
		t.Skip("waits out the time that a restart may take")
	}
	t.Parallel()
}

func TestWatchEndsWithTheCommand(t *testing.T) {
	address := freeAddress(t)
	s := open(t, options.Options{Site: "http://" + address, Start: play("server", address) + "; echo out of memory; exit 7"})
	holds(t, causeOfDeath(t, s), "exited with status 7 during the run", "| out of memory")
}

func TestWatchEndsWhenTheCommandOutlivesItsServer(t *testing.T) {
	waitsOutARestart(t)
	address := freeAddress(t)
	s := open(t, options.Options{Site: "http://" + address, Start: play("server", address) + "; echo app crashed; read never"})
	holds(t, causeOfDeath(t, s), "stopped accepting connections", "the start command still runs", "| app crashed")
}

func TestWatchEndsWithAServerThatItDidNotStart(t *testing.T) {
	waitsOutARestart(t)
	address := freeAddress(t)
	server := exec.CommandContext(t.Context(), os.Args[0], "server", address)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	for to := (target{url: &url.URL{Scheme: "http", Host: address}}); to.ready(t.Context()) != nil; {
		time.Sleep(startPoll)
	}
	s := open(t, options.Options{Site: "http://me:password@" + address + "/?key=1"})
	holds(t, causeOfDeath(t, s), "the site at http://"+address+"/ stopped accepting connections during the run")
}

func TestWatchOfAFolderEndsOnlyWhenTold(t *testing.T) {
	s := open(t, options.Options{Site: write(t, files{"index.html": ""})})
	ctx, cancel := s.Watch(t.Context())
	must(t, errors.Join(ctx.Err(), s.Alive(ctx)))
	cancel()
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		t.Errorf("the cause is %v", cause)
	}
}

func TestARestartIsNoDeath(t *testing.T) {
	for down, want := range map[time.Duration]bool{0: false, 1500 * time.Millisecond: false, time.Minute: true} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			refuses := func(context.Context) bool { return time.Since(began) < down }
			if got := staysClosed(t.Context(), refuses, nil); got != want {
				t.Errorf("a port that is closed for %s stays closed: %t", down, got)
			}
		})
	}
}

func TestOnlyNearbyPortsAreWatched(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost:3000": true, "shop.localhost": true, "127.0.0.2": true, "[::1]:80": true, "0.0.0.0:8000": true,
		"service:8080": true, "shop.example": false, "192.0.2.1": false,
	} {
		if got := (target{&url.URL{Host: host}, map[string]string{"service": "192.0.2.2"}}).nearby(); got != want {
			t.Errorf("%s is nearby: %t", host, got)
		}
	}
}
