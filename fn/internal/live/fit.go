package live

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/kinds"
)

// KeepImmutable returns desired with what Kubernetes cannot change in existing, and says what it kept.
func KeepImmutable(desired, existing *structpb.Struct) (_ *structpb.Struct, kept []string) {
	switch kinds.Of(desired) {
	case kinds.Service:
		return KeepService(desired, existing)
	case kinds.StatefulSet:
		return KeepStatefulSet(desired, existing)
	case kinds.Job:
		return KeepJob(desired, existing)
	case kinds.Claim:
		return KeepClaim(desired, existing)
	case kinds.Secret:
		return KeepSecret(desired, existing), nil
	}
	return desired, nil
}

// Obstacles lists what speaks against adopting existing.
func Obstacles(desired, existing *structpb.Struct) []string {
	switch kind := kinds.Of(desired); {
	case kind == kinds.Job:
		return []string{"a Job cannot be changed: delete it"}
	case kind == kinds.CronJob:
		return PodObstacles(desired, existing)
	case kind.RunsPods():
		return WorkloadObstacles(desired, existing)
	case kind == kinds.Service:
		return ServiceObstacles(desired, existing)
	case kind == kinds.DisruptionBudget:
		return BudgetObstacles(desired, existing)
	}
	return nil
}
