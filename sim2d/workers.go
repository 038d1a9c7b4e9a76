package sim2d

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// batch is how many jobs a worker takes at a time. Fewer would not pay for waking it.
const batch = 32

// workers share out numbered jobs. Their goroutines last for one run, so a World needs no closing.
type workers struct {
	count   int
	job     func(worker, number int)
	helper  func() // made once, since a go statement with arguments allocates
	jobs    int
	next    atomic.Int64
	hired   atomic.Int64
	helpers sync.WaitGroup
}

func (w *workers) start(count int, job func(worker, number int)) {
	if count <= 0 {
		count = runtime.GOMAXPROCS(0)
	}
	w.count, w.job = count, job
	w.helper = func() {
		defer w.helpers.Done()
		w.work(int(w.hired.Add(1)))
	}
}

// run does jobs 0 to n-1.
func (w *workers) run(n int) {
	w.jobs = n
	w.next.Store(0)
	w.hired.Store(0)
	for range min(w.count-1, (n-1)/batch) {
		w.helpers.Add(1)
		go w.helper()
	}
	w.work(0)
	w.helpers.Wait()
}

func (w *workers) work(worker int) {
	for {
		end := int(w.next.Add(batch))
		for i := end - batch; i < min(end, w.jobs); i++ {
			w.job(worker, i)
		}
		if end >= w.jobs {
			return
		}
	}
}
