# Argo CD's actions for Apps, their claims, and any other composite with a Workload step that has no name.
# Each writes a command: the release that it is meant for, and a token that makes it a new one.
discovery.lua: |
  local status = obj.status or {}
  local failed = false
  for _, condition in ipairs(status.conditions or {}) do
    if condition.type == "Stalled" and condition.status == "True" then
      failed = condition.reason == "JobFailed" or condition.reason == "JobLost" or condition.reason == "RolledBack" or condition.reason == "CanaryAborted"
    end
  end
  -- The canary of an earlier release takes no commands.
  local state = status.canary ~= nil and status.canary.release == status.release and status.canary.state
  local steps = {Starting = true, Shifting = true, Pausing = true, Checking = true, AwaitingPromotion = true}
  local stepping = steps[state] == true
  return {
    retry = {disabled = not failed or status.release == nil},
    restart = {disabled = status.conditions == nil},
    promote = {disabled = not stepping},
    ["promote-full"] = {disabled = not stepping},
    abort = {disabled = not stepping and state ~= "Promoting"},
  }
definitions:
  - name: retry
    action.lua: |
      obj.metadata.annotations = obj.metadata.annotations or {}
      obj.metadata.annotations["workload.fn.crossplane.io/retry"] = obj.status.release .. "@" .. obj.metadata.resourceVersion
      return obj
  - name: restart
    action.lua: |
      obj.metadata.annotations = obj.metadata.annotations or {}
      obj.metadata.annotations["workload.fn.crossplane.io/restart"] = (obj.status.release or 0) .. "@" .. obj.metadata.resourceVersion
      return obj
  # It names the step, so that it cannot pass a later gate.
  - name: promote
    action.lua: |
      local canary = obj.status.canary
      obj.metadata.annotations = obj.metadata.annotations or {}
      obj.metadata.annotations["workload.fn.crossplane.io/promote"] = canary.release .. ":" .. canary.step .. "@" .. obj.metadata.resourceVersion
      return obj
  - name: promote-full
    action.lua: |
      obj.metadata.annotations = obj.metadata.annotations or {}
      obj.metadata.annotations["workload.fn.crossplane.io/promote"] = obj.status.canary.release .. ":full@" .. obj.metadata.resourceVersion
      return obj
  - name: abort
    action.lua: |
      obj.metadata.annotations = obj.metadata.annotations or {}
      obj.metadata.annotations["workload.fn.crossplane.io/abort"] = obj.status.canary.release .. "@" .. obj.metadata.resourceVersion
      return obj
