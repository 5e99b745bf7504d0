package build

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// serviceAccount returns the name of the account that the App or a process asks for, or "".
func (b *builder) serviceAccount(account *v1beta1.ServiceAccount, workload string) string {
	switch {
	case account == nil:
		return ""
	case !account.Create:
		return account.Name
	}
	// Its name is part of the key, so that a new name gives a new account.
	key, name := "service-account", cmp.Or(account.Name, workload)
	if name != b.stem {
		key += "-" + name
	}
	return b.add(Object{
		TypeMeta: typeOf(kinds.ServiceAccount), Key: key, Role: Prerequisite, WantedName: name,
		Typed: &corev1.ServiceAccount{AutomountServiceAccountToken: account.AutomountServiceAccountToken, ImagePullSecrets: account.ImagePullSecrets},
	}, account.Metadata).Name()
}
