//go:build !unix

package main

import "log"

func main() { log.Fatal("the benchmarks measure memory in a way that needs Linux or macOS") }
