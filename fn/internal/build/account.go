package build

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/kinds"
)

// serviceAccount returns the name of the account that serviceAccount asks for, or "".
func (b *builder) serviceAccount() string {
	account := b.Spec.ServiceAccount
	switch {
	case account == nil:
		return ""
	case !account.Create:
		return account.Name
	}
	// Its name is part of the key, so that a new name gives a new account.
	key, name := "service-account", b.nameOr(account.Name)
	if name != b.stem {
		key += "-" + name
	}
	return b.add(Object{
		TypeMeta: typeOf(kinds.ServiceAccount), Key: key, Role: Prerequisite, WantedName: name,
		Typed: &corev1.ServiceAccount{AutomountServiceAccountToken: account.AutomountServiceAccountToken, ImagePullSecrets: account.ImagePullSecrets},
	}, account.Metadata).Name()
}
