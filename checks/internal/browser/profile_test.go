package browser

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func mustProfile(t *testing.T, temp string) *profile {
	t.Helper()
	p, err := newProfile(temp)
	if err != nil {
		t.Fatal(err)
	}
	<-p.swept
	return p
}

func wantEntries(t *testing.T, folder string, want ...string) {
	t.Helper()
	got, _ := filepath.Glob(filepath.Join(folder, "*"))
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOnlyTheUsersAbandonedProfilesAreSwept(t *testing.T) {
	temp := t.TempDir()
	live, killed := mustProfile(t, temp), mustProfile(t, temp)
	defer live.remove()
	lookalike, link := filepath.Join(temp, profilePrefix+"notes"), filepath.Join(temp, profilePrefix+"1")
	// The kernel closes a killed run's files.
	if err := errors.Join(killed.held.Close(), os.Mkdir(lookalike, 0o700), os.Symlink(lookalike, link)); err != nil {
		t.Fatal(err)
	}

	sweepProfiles(temp, os.Geteuid()+1)
	wantEntries(t, temp, live.held.Name(), killed.held.Name(), lookalike, link)
	mustProfile(t, temp).remove()
	wantEntries(t, temp, live.held.Name(), lookalike, link)
}

func TestRunsThatStartTogetherKeepTheirProfiles(t *testing.T) {
	temp := t.TempDir()
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			for range 50 {
				p, err := newProfile(temp)
				if err != nil {
					t.Error(err)
					return
				}
				<-p.swept
				if _, err := os.Stat(p.home); err != nil {
					t.Error(err)
				}
				p.remove()
			}
		})
	}
	runs.Wait()
	wantEntries(t, temp)
}
