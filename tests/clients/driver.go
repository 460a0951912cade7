// Calls the driver through cgo, beside a child process of the Go runtime's own.
package main

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
static int init_cuda(void) { return ((int (*)(unsigned))dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit"))(0); }
*/
import "C"

import "syscall"

func main() {
	child, _ := syscall.ForkExec("/bin/sh", []string{"sh", "-c", "sleep 0.2; exit 7"}, nil)
	print("init=", C.init_cuda(), "\n")
	var status syscall.WaitStatus
	syscall.Wait4(child, &status, 0, nil)
	print("child=", status.ExitStatus(), "\n")
}
