package server

import (
	"io"
	"math/rand"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// Program is what `rewrite` adds to the user's source. That code calls the exported functions of this file.
type Program interface {
	// Run sets the package's variables anew, and calls its `init` functions and `main`.
	Run()
}

var (
	stdin, stdout, stderr = os.Stdin, os.Stdout, os.Stderr
	arguments             = os.Args
	runBegan              int64
	// Only the first ending of a run counts.
	hasEnded bool
)

func run(program Program, request, input []byte, began int64) {
	for stream, text := range [][]byte{input, nil, nil} {
		check(syscall.Ftruncate(stream, int64(len(text))))
		must(syscall.Seek(stream, 0, io.SeekStart))
	}
	must(syscall.Pwrite(0, input, 0))
	os.Stdin, os.Stdout, os.Stderr = stdin, stdout, stderr
	// The server was started with an empty argument in the place of each that a request brings.
	brought := strings.Split(string(request[1:]), "\x00")
	brought = brought[:len(brought)-1]
	os.Args = append(append([]string(nil), arguments[:len(arguments)-len(brought)]...), brought...)

	runBegan, hasEnded = began, false
	done := make(chan struct{})
	go func() {
		defer close(done)
		// A plain process reports a panic, in its own words.
		defer func() { _ = recover() }()
		program.Run()
		exit(0)
	}()
	<-done
}

// The program's deferred calls then run, but what they print is no longer taken.
func exit(code int) {
	if !hasEnded {
		hasEnded = true
		record(code, cpuMicroseconds()-runBegan)
	}
	runtime.Goexit()
}

// Exit wraps each mention of `os.Exit`.
func Exit(func(int)) func(int) { return exit }

// Refuse wraps each mention of what might leave a trace. A run that reaches one is left to a plain process.
func Refuse[T any](reason string, value T) T {
	if !hasEnded {
		hasEnded = true
		leaveReason(reason)
	}
	runtime.Goexit()
	return value
}

// SeedRandom starts `math/rand` as a new process does. Before Go 1.20 its seed was always 1.
func SeedRandom(isFixed bool) {
	if isFixed {
		rand.Seed(1)
	} else {
		rand.Seed(time.Now().UnixNano())
	}
}

// Clear zeroes a variable. The whole pages of a large one go back to the kernel, so that the cost follows
// what the last run touched and not the size of the array.
func Clear[T any](variable *T) {
	const large = 256 << 10
	memory := unsafe.Slice((*byte)(unsafe.Pointer(variable)), unsafe.Sizeof(*variable))
	if len(memory) >= large {
		page := os.Getpagesize()
		start := int(-uintptr(unsafe.Pointer(variable)) % uintptr(page))
		end := start + (len(memory)-start)/page*page
		check(syscall.Madvise(memory[start:end], syscall.MADV_DONTNEED))
		zero(memory[end:])
		memory = memory[:start]
	}
	zero(memory)
}

// The collector need not hear of the pointers that go, since no part of the last run is still in use.
func zero(memory []byte) {
	for i := range memory {
		memory[i] = 0
	}
}
