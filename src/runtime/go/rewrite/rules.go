package main

import "strings"

const everything = "*"

// The functions and variables of the standard library that leave nothing behind for the next run, or
// nothing that could change its output. The server resets the streams, `os.Args` and `math/rand`.
var harmless = map[string]string{
	"io/ioutil":     "Discard ReadAll ReadFile",
	"log":           "Panic Panicf Panicln Print Printf Println New SetFlags",
	"os":            "Args Getenv LookupEnv ReadFile Stat Stderr Stdin Stdout",
	"runtime":       "GC",
	"runtime/debug": "SetGCPercent SetMaxStack",
	"time":          "Date Local Now Parse Since Unix Until UTC",
}

func init() {
	for _, path := range strings.Fields(`bufio bytes cmp container/heap container/list container/ring
		encoding/binary errors fmt index/suffixarray io maps math math/big math/bits math/cmplx math/rand
		math/rand/v2 reflect regexp slices sort strconv strings unicode unicode/utf8`) {
		harmless[path] = everything
	}
}

func isHarmless(path, name string) bool {
	return harmless[path] == everything || strings.Contains(" "+harmless[path]+" ", " "+name+" ")
}
