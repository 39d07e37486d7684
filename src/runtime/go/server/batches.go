// Package server makes a Go program wait for requests. It cannot fork, so it serves batches itself.
// exec/forked and exec/reused describe the protocol.
package server

import (
	"bytes"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"unsafe"
)

const (
	requests, replies, exchangeFile = 3, 4, 5
	runsAt, resultsSizeAt, callsAt  = 16, 24, 32
	resultsAt, exchangeSize         = 1 << 20, 4 << 20
	reasonSize, wordSize            = 248, 8
	seesNothingOfProcess            = 3
	ended, waiting                  = 0, 2
	batchMicroseconds               = 5000
	largestOutput                   = 1 << 20
	// Memory that is used again must be cleared, and past this size a new process gets it sooner.
	largestKilobytes = 48 << 10
)

var exchange []byte

// Serve never returns. It is called in place of the program's first initializer, so no other ever runs.
func Serve(program Program) bool {
	// With more, each run would wake threads that have nothing to do.
	runtime.GOMAXPROCS(1)
	// This goroutine is tied to one thread, which makes each switch to and from it slow.
	go serve(program)
	select {}
}

func serve(program Program) {
	exchange = must(syscall.Mmap(exchangeFile, 0, exchangeSize, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED))
	status := must(syscall.Open("/proc/self/status", syscall.O_RDONLY, 0))
	reply(seesNothingOfProcess, 1, 0)
	for must(syscall.Read(requests, make([]byte, 1))) == 1 {
		runBatch(program)
		peak := peakKilobytes(status)
		if peak > largestKilobytes {
			reply(0, peak, ended)
			break
		}
		reply(cpuMicroseconds(), peak, waiting)
	}
	os.Exit(0)
}

// It stops before a run that is abandoned.
func runBatch(program Program) {
	at, batchBegan := int64(callsAt), cpuMicroseconds()
	for runs, began := int64(0), batchBegan; runs < *word(0); runs++ {
		requestAt := at + 2*wordSize
		inputAt := requestAt + *word(at)
		end := inputAt + *word(at + wordSize)
		at = padded(end)
		run(program, exchange[requestAt:inputAt], exchange[inputAt:end], began)
		began = cpuMicroseconds()
		if *word(runsAt) == runs || *word(resultsSizeAt) > resultsAt || began-batchBegan > batchMicroseconds {
			return
		}
	}
}

// Adds the result of a run, with what the standard streams hold.
func record(code int, microseconds int64) {
	at := resultsAt + *word(resultsSizeAt)
	end := at + 4*wordSize
	*word(at), *word(at + wordSize) = int64(code&0xFF), 1000*microseconds
	for stream := 1; stream <= 2; stream++ {
		room := exchange[end : at+largestOutput]
		size := must(syscall.Pread(stream, room, 0))
		if size == len(room) {
			leaveReason("it prints too much")
			return
		}
		*word(at + int64(1+stream)*wordSize) = int64(size)
		end += int64(size)
	}
	*word(resultsSizeAt) = padded(end) - resultsAt
	*word(runsAt)++
}

func leaveReason(reason string) {
	copy(exchange[resultsAt-reasonSize:resultsAt], reason+"\x00")
}

func reply(second, third, fourth int64) {
	numbers := [4]int64{0, second, third, fourth}
	must(syscall.Write(replies, (*[4 * wordSize]byte)(unsafe.Pointer(&numbers))[:]))
}

func word(at int64) *int64 { return (*int64)(unsafe.Pointer(&exchange[at])) }

func padded(size int64) int64 { return (size + wordSize - 1) &^ (wordSize - 1) }

func cpuMicroseconds() int64 {
	var used syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return (used.Utime.Nano() + used.Stime.Nano()) / 1000
}

func peakKilobytes(status int) int64 {
	text := make([]byte, 4096)
	must(syscall.Pread(status, text, 0))
	_, text, _ = bytes.Cut(text, []byte("VmHWM:"))
	text, _, _ = bytes.Cut(text, []byte("kB"))
	return must(strconv.ParseInt(string(bytes.TrimSpace(text)), 10, 64))
}

// The results so far stand, and a plain process makes the run that was under way.
func check(err error) {
	if err != nil {
		os.Exit(0)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
