//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A contender is a server with the exchange that it is measured on.
type contender struct {
	name   string
	binary string
	args   []string
	exchange
	// calls makes a round long enough for several garbage collections.
	calls int

	cpu              series // Microseconds for each call, by round.
	idleMiB, peakMiB float64
}

// app measures the everyday call: a settled Deployment and Service.
func (c *localCommand) app(ctx context.Context) ([]target, error) {
	contenders, err := c.oursAndFloor(ctx, plainApp(), 1000)
	if err != nil {
		return nil, err
	}
	for _, flag := range c.Peer {
		peer, err := peerContender(ctx, flag)
		if err != nil {
			return nil, fmt.Errorf("peer %s: %w", flag, err)
		}
		contenders = append(contenders, peer)
	}

	for _, callers := range []int{1, 16} {
		if err := c.race(ctx, fmt.Sprintf("App, %d at once", callers), callers, contenders...); err != nil {
			return nil, err
		}
	}
	// The target is for the last race: a call's cost matters only when many come at once.
	return []target{atMost("App, 16 at once: CPU ÷ floor's", contenders[0].cpu.over(contenders[1].cpu), 1.25)}, nil
}

func (c *localCommand) features(ctx context.Context) ([]target, error) {
	return c.againstFloor(ctx, fullApp(), 200, 1.5)
}

func (c *localCommand) objects(ctx context.Context) ([]target, error) {
	return c.againstFloor(ctx, appWithObjects(50), 100, 1.5)
}

func (c *localCommand) pods(ctx context.Context) ([]target, error) {
	return c.againstFloor(ctx, podWatcher(1000), 6, 1.2)
}

func (c *localCommand) againstFloor(ctx context.Context, w work, calls int, limit float64) ([]target, error) {
	pair, err := c.oursAndFloor(ctx, w, calls)
	if err != nil {
		return nil, err
	}
	if err := c.race(ctx, w.name, 1, pair...); err != nil {
		return nil, err
	}
	return []target{atMost(w.name+": CPU ÷ floor's", pair[0].cpu.over(pair[1].cpu), limit)}, nil
}

// scaling compares each kind of work at its limit with a tenth of that.
func (c *localCommand) scaling(ctx context.Context) (targets []target, err error) {
	for _, kind := range []struct {
		unit        string
		work        func(int) work
		most, calls int
	}{{"variables", appWithVariables, 5000, 10}, {"containers", appWithContainers, 100, 30}, {"pods", podWatcher, 5000, 1}} {
		small, err := c.ours(ctx, kind.work(kind.most/10), kind.calls*10)
		if err != nil {
			return nil, err
		}
		large, err := c.ours(ctx, kind.work(kind.most), kind.calls)
		if err != nil {
			return nil, err
		}
		small.name, large.name = fmt.Sprint(kind.most/10, " ", kind.unit), fmt.Sprint(kind.most, " ", kind.unit)
		if err := c.race(ctx, "Ten times the "+kind.unit, 1, small, large); err != nil {
			return nil, err
		}
		targets = append(targets, tenTimes(kind.unit, large.cpu.over(small.cpu), large.peakMiB/small.peakMiB)...)
	}
	return targets, nil
}

func tenTimes(unit string, cpu, memory float64) []target {
	return []target{atMost("10 × the "+unit+": CPU ×", cpu, 12), atMost("10 × the "+unit+": peak memory ×", memory, 12)}
}

func (c *localCommand) ours(ctx context.Context, w work, calls int) (*contender, error) {
	ours := &contender{name: "function-workload", binary: c.function(), args: []string{"--metrics-address=127.0.0.1:0"}, calls: calls}
	return ours, ours.settle(ctx, w)
}

func (c *localCommand) oursAndFloor(ctx context.Context, w work, calls int) ([]*contender, error) {
	ours, err := c.ours(ctx, w, calls)
	if err != nil {
		return nil, err
	}
	stem := filepath.Join(c.dir, strings.ReplaceAll(w.name, " ", "-"))
	floor := &contender{name: "floor", binary: c.floor(), args: []string{"--response=" + stem + ".response"}, exchange: ours.exchange, calls: calls}
	return []*contender{ours, floor}, errors.Join(
		os.WriteFile(stem+".request", ours.request, 0o600), os.WriteFile(stem+".response", ours.response, 0o600))
}

func peerContender(ctx context.Context, flag string) (_ *contender, err error) {
	binary, inputFile, _ := strings.Cut(flag, "=")
	peer := &contender{name: filepath.Base(binary), binary: binary, calls: 400}
	w := plainApp()
	if w.input, err = peerInput(peer.name, inputFile); err != nil {
		return nil, err
	}
	return peer, peer.settle(ctx, w)
}

// settle finds the exchange in a process of its own, which leaves no trace in the figures.
func (c *contender) settle(ctx context.Context, w work) error {
	p, err := start(ctx, c.binary, c.args...)
	if err != nil {
		return err
	}
	defer p.stop()
	c.exchange, err = settle(ctx, p.client, w)
	return err
}

// race measures fresh processes in interleaved rounds, so that a slow spell of the machine hits all alike.
func (c *localCommand) race(ctx context.Context, title string, callers int, contenders ...*contender) (err error) {
	processes := make([]*process, len(contenders))
	for i, each := range contenders {
		if processes[i], err = start(ctx, each.binary, each.args...); err != nil {
			return err
		}
		defer processes[i].stop()
		if each.idleMiB, err = memoryMiB(processes[i].cmd.Process.Pid, resident); err != nil {
			return err
		}
		each.cpu = nil
	}
	for range 1 + c.Rounds {
		for i, each := range contenders {
			if err := each.round(ctx, processes[i], callers); err != nil {
				return fmt.Errorf("%s: %w", each.name, err)
			}
		}
	}

	table(title, "server", "request kB", "CPU µs a call", "range", "÷ first", "idle MiB", "peak MiB")
	for _, each := range contenders {
		each.cpu = each.cpu[1:] // The first round warms up.
		row(each.name, len(each.request)/1000, int(each.cpu.median()), each.cpu.spread(), each.cpu.over(contenders[0].cpu), each.idleMiB, each.peakMiB)
	}
	return nil
}

func (c *contender) round(ctx context.Context, p *process, callers int) error {
	before, err := p.cpu()
	if err != nil {
		return err
	}
	if err := p.load(ctx, c.exchange, c.calls, callers); err != nil {
		return err
	}
	time.Sleep(20 * time.Millisecond) // A collection that the last call started is part of its cost.
	after, cpuErr := p.cpu()
	c.cpu = append(c.cpu, float64((after-before).Microseconds())/float64(c.calls))
	c.peakMiB, err = memoryMiB(p.cmd.Process.Pid, peak)
	return cmp.Or(cpuErr, err)
}
