#!/usr/bin/env bash
# Inside the cluster: kills one component, and returns once node.sh has started it again.
set -euo pipefail
file=/run/components/${1:?name a component: $(cd /run/components && echo *)}
old=$(cat "$file")
kill -KILL "$old"
while [ "$(cat "$file")" = "$old" ]; do sleep 0.2; done
