//go:build linux

package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A process is a function's server, and a client of it.
type process struct {
	*client

	cmd     *exec.Cmd
	address string
}

// start runs a binary that takes function-template-go's flags, and waits until it listens.
func start(ctx context.Context, binary string, args ...string) (*process, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &process{address: listener.Addr().String()}
	_ = listener.Close() // It has found a free port.

	p.cmd = exec.CommandContext(ctx, binary, append(args, "--insecure", "--address="+p.address)...)
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	if p.client, err = connect(ctx, p.address); err != nil {
		p.stop()
		return nil, fmt.Errorf("cannot reach %s: %w", filepath.Base(binary), err)
	}
	return p, nil
}

func (p *process) stop() {
	if p.client != nil {
		_ = p.conn.Close()
	}
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait() // It reports the kill.
}

// cpu is the time that all threads have run, which other load barely changes.
func (p *process) cpu() (time.Duration, error) {
	clock := int32(^p.cmd.Process.Pid<<3 | 2) // As clock_getcpuclockid makes it.
	var t unix.Timespec
	err := unix.ClockGettime(clock, &t)
	return time.Duration(t.Nano()), err
}

// The fields of /proc/PID/status. Both count the binary's own pages too.
const (
	resident = "VmRSS:"
	peak     = "VmHWM:"
)

func memoryMiB(pid int, field string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, value, _ := strings.Cut(string(status), field)
	var kib float64
	_, err = fmt.Sscan(value, &kib)
	return kib / 1024, err
}
