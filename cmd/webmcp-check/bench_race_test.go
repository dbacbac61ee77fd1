package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// raceBudget is the time after which a race starts no further round, so that slow commands are repeated less often.
const raceBudget = time.Minute

// contender is a command to time. It must exit with 0 or 1 and print every proof, so that a run that broke off
// is not taken for a fast one.
type contender struct {
	name   string
	proofs []string
	dir    string
	env    []string
	args   []string
	// prepare, if set, is called before each run and is not timed.
	prepare func()
}

func (c contender) run(b *testing.B) (elapsed time.Duration, peakMB float64) {
	b.Helper()
	if c.prepare != nil {
		c.prepare()
	}
	command := exec.Command(c.args[0], c.args[1:]...)
	command.Dir, command.Env = c.dir, append(os.Environ(), c.env...)
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	started := time.Now()
	must(b, command.Start())
	ended, peak := make(chan struct{}), make(chan float64, 1)
	go func() { peak <- watchPeak(command.Process.Pid, ended) }()
	err := command.Wait()
	elapsed = time.Since(started)
	close(ended)
	if err != nil && command.ProcessState.ExitCode() != 1 {
		b.Fatalf("%s ended with %v:\n%s", c.name, err, output.String())
	}
	for _, proof := range c.proofs {
		if !strings.Contains(output.String(), proof) {
			b.Fatalf("%s did not print %q:\n%s", c.name, proof, output.String())
		}
	}
	return elapsed, <-peak
}

// watchPeak samples a process's own high-water mark, on Linux. The figure that wait gives includes its children.
func watchPeak(pid int, ended <-chan struct{}) (megabytes float64) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
			var kilobytes float64
			_, _ = fmt.Sscan(rest, &kilobytes)
			megabytes = max(megabytes, kilobytes/1024)
		}
		select {
		case <-ended:
			return megabytes
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// timing is a contender's median time.
type timing struct {
	name    string
	seconds float64
}

// measure runs the contenders in turn, round after round, and reports the number of rounds and the checker's peak memory.
// The first round is a warm-up, unless it uses up the budget.
func measure(b *testing.B, contenders ...contender) []timing {
	b.Helper()
	seconds := make([][]float64, len(contenders))
	var peak float64
	round := func() {
		for index, c := range contenders {
			elapsed, megabytes := c.run(b)
			seconds[index] = append(seconds[index], elapsed.Seconds())
			if filepath.Base(c.args[0]) == checkerName {
				peak = max(peak, megabytes)
			}
		}
	}
	started := time.Now()
	round()
	for b.Loop() {
		if time.Since(started) < raceBudget {
			round()
		}
	}
	warmUps := min(1, len(seconds[0])-1)
	timings := make([]timing, len(contenders))
	for index, c := range contenders {
		timings[index] = timing{c.name, median(seconds[index][warmUps:])}
	}
	b.ReportMetric(float64(len(seconds[0])-warmUps), "rounds")
	b.ReportMetric(peak, "peak-MB")
	return timings
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// reportRatio reports both times, and the first over the second.
func reportRatio(b *testing.B, first, second timing) float64 {
	ratio := first.seconds / second.seconds
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(first.seconds, first.name+"-s")
	b.ReportMetric(second.seconds, second.name+"-s")
	b.ReportMetric(ratio, "ratio")
	return ratio
}

// race measures two commands and reports their ratio.
func race(b *testing.B, first, second contender) float64 {
	b.Helper()
	timings := measure(b, first, second)
	return reportRatio(b, timings[0], timings[1])
}
