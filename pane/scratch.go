package pane

import "golang.org/x/sys/unix"

// scratchSize is only address space: pages cost nothing until they are touched.
const scratchSize = 256 << 20

// newScratch returns empty room to append to, which release gives straight back to the system.
// On the heap, a checkpoint's two copies of a history would stay resident long after their use.
func newScratch() (room []byte, release func()) {
	memory, err := unix.Mmap(-1, 0, scratchSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, func() {} // as under a low `ulimit -v`; append then uses the heap
	}
	return memory[:0], func() { _ = unix.Munmap(memory) }
}
