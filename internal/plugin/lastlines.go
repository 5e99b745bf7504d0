package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubectl/pkg/util/podutils"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

type lastLines struct {
	Pod       string   `json:"pod"`
	Container string   `json:"container"`
	Lines     []string `json:"lines"`
}

// catchLogs keeps the last lines of the newest failing container, whose pod a rollback will remove.
func (f *follower) catchLogs(ctx context.Context) {
	defer func(before error) {
		if ctx.Err() != nil { // A request that --timeout cuts short says nothing about the logs.
			f.noLogs = before
		}
	}(f.noLogs)
	if f.logsJob != "" && f.scene.hasSucceeded(f.logsJob) {
		f.forgetLogs()
	}
	rolledBack := slices.ContainsFunc(f.scene.steps(), func(step string) bool {
		l := f.scene.ledger(step)
		return l != nil && l.Phase == ledger.PhaseRolledBack
	})
	roles := []target.Role{target.Job, target.Check, target.Canary, target.Workload, target.Process}
	if rolledBack && f.logs != nil {
		roles = []target.Role{target.Check} // The pods that start now are not the ones that failed.
	}
	for _, r := range f.scene.runners(roles...) {
		isJob := r.GetKind() == "Job"
		if isJob && r.jobState() == "Complete" {
			continue
		}
		if !isJob && f.logsJob != "" && f.scene.failedJob() != "" {
			return // The job's pod is gone, but its lines still tell the cause.
		}
		pods, err := f.scene.pods(ctx, r)
		if err != nil {
			f.noLogs = err
			return
		}
		if f.catchFrom(ctx, r, pods) {
			return
		}
	}
	// The lines of a slow start, of a check that went on to pass, or of an earlier release's check would not explain a later abort.
	for _, step := range f.scene.steps() {
		c := latestCanary(f.scene.ledger(step))
		if c != nil && (c.Stage == ledger.StagePausing || c.Stage == ledger.StageAwaitingPromotion || c.Stage == ledger.StageStarting && f.logsJob != "") {
			f.forgetLogs()
		}
	}
}

// catchFrom reports whether one of a runner's pods is failing.
func (f *follower) catchFrom(ctx context.Context, r runner, pods []corev1.Pod) bool {
	job := ""
	if r.GetKind() == "Job" {
		job = target.Key(r.Unstructured)
	}
	for i := range pods {
		pod := &pods[i]
		if container, previous := failing(pod, job != ""); container != nil && pod.DeletionTimestamp == nil {
			if f.fetchLogs(ctx, pod, container, previous); f.isFrom(pod) {
				f.logsJob = job
			}
			return true
		}
		if wasOnlySlow := podutils.IsPodReady(pod) && lineOf(pod).Restarts == 0; wasOnlySlow && f.isFrom(pod) {
			f.forgetLogs()
		}
	}
	return false
}

func (f *follower) forgetLogs() { f.logs, f.noLogs, f.logsOf, f.logsJob = nil, nil, "", "" }

func (f *follower) isFrom(pod *corev1.Pod) bool { return f.logs != nil && f.logs.Pod == pod.Name }

// hasSucceeded also asks the ledgers, since a Job may be gone as soon as it ends.
func (s *scene) hasSucceeded(key string) bool {
	for _, l := range ledger.OfSteps(s.Objects) {
		if slices.Contains(l.Latest().JobsDone, key) {
			return true
		}
	}
	return slices.ContainsFunc(s.runners(target.Job, target.Check), func(r runner) bool {
		return target.Key(r.Unstructured) == key && r.jobState() == "Complete"
	})
}

// failing returns the container that keeps a pod from working, and whether its evidence is in the run before.
func failing(pod *corev1.Pod, ofJob bool) (container *corev1.ContainerStatus, previous bool) {
	if podutils.IsPodReady(pod) && !ofJob {
		return nil, false
	}
	statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	for i, c := range statuses {
		switch ended := c.State.Terminated; {
		case ended != nil && (ended.ExitCode != 0 || c.RestartCount > 0 && !c.Ready):
			return &statuses[i], false
		case ended == nil && !c.Ready && c.LastTerminationState.Terminated != nil:
			return &statuses[i], true
		case c.State.Running != nil && (!c.Ready || ofJob && c.Name == pod.Spec.Containers[0].Name):
			container = cmp.Or(container, &statuses[i]) // It hangs, or fails its probe.
		}
	}
	return container, false
}

func (f *follower) fetchLogs(ctx context.Context, pod *corev1.Pod, container *corev1.ContainerStatus, previous bool) {
	run := fmt.Sprint(pod.UID, container.Name, container.RestartCount, previous)
	if run == f.logsOf {
		return
	}
	options := &corev1.PodLogOptions{Container: container.Name, Previous: previous, TailLines: new(int64(logLines)), LimitBytes: new(int64(maxLogBytes))}
	result := f.scene.client.Typed.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, options).Do(ctx)
	text, _ := result.Raw()
	if f.noLogs = result.Error(); f.noLogs != nil || len(text) == 0 || strings.HasPrefix(string(text), "unable to retrieve container logs") {
		return
	}
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), "\n")
	f.logs = &lastLines{Pod: pod.Name, Container: container.Name, Lines: lines}
	if previous || container.State.Running == nil { // A run that has ended writes no more.
		f.logsOf = run
	}
}
