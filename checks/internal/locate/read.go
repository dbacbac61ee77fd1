package locate

import (
	"bytes"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

const maxWorkers = 4

// readAll reads the wanted files in parallel. The bytes that visit gets are overwritten once it returns.
func (l *layout) readAll(ctx context.Context, files []string, wanted func(string) bool, visit func(string, []byte)) error {
	// Tokens take many times a file's size, so large files are visited one at a time.
	room := semaphore.NewWeighted(maxFileSize / 4)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, len(files)) {
		workers.Go(func() {
			var buffer bytes.Buffer
			for i := next.Add(1) - 1; i < int64(len(files)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				if !wanted(files[i]) {
					continue
				}
				raw, ok := readFile(l.repo.absolute(files[i]), maxFileSize, &buffer)
				if size := int64(min(len(raw), maxFileSize/4)); ok && room.Acquire(ctx, size) == nil {
					visit(files[i], raw)
					room.Release(size)
				}
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}
