// The largest sum of a non-empty subarray, in one pass.
package main

import (
	"bufio"
	"fmt"
	"os"
)

var in = bufio.NewReader(os.Stdin)

func main() {
	var n int
	var best, endingHere, value int64
	fmt.Fscan(in, &n)
	for i := 0; i < n; i++ {
		fmt.Fscan(in, &value)
		if endingHere < 0 {
			endingHere = 0
		}
		endingHere += value
		if i == 0 || endingHere > best {
			best = endingHere
		}
	}
	fmt.Println(best)
}
