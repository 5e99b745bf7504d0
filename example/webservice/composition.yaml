# Two Workload steps and no template: an optional PostgreSQL, and the tenant's processes as one release.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: webservices
  labels: # Remove the stable label to try a change on the early channel first.
    channel.example.com/early: "true"
    channel.example.com/stable: "true"
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1
    kind: WebService
  mode: Pipeline
  pipeline:
    - step: database # One pod and no backups. A real platform would compose its database operator's kind here.
      functionRef:
        name: function-workload # As `kubectl get functions` names it.
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        name: db
        when: has(composite.spec.database) # Switched off, it leaves its claim and its password for the next time.
        allowCommands: false
        defaults:
          image: postgres:17
          port: 5432
          env:
            - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
            - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {key: password}}}
          storage:
            - {name: data, mountPath: /var/lib/postgresql/data, size: 1Gi}
          readinessProbe:
            exec: {command: [pg_isready, --host=127.0.0.1]}
            periodSeconds: 5
            timeoutSeconds: 5
        bindings:
          - {from: spec.database.size, to: "storage[name=data].size"}
          - to: secrets
            when: "!has(composite.spec.database.passwordSecret)"
            expression: "[{'name': 'password', 'secretName': composite.metadata.name + '-db', 'generate': [{'key': 'password'}]}]"
          - to: env[name=POSTGRES_PASSWORD].valueFrom.secretKeyRef.name
            expression: composite.spec.database.?passwordSecret.orValue(composite.metadata.name + '-db')
        status:
          - {to: status.database, expression: "resources['db-service'].metadata.name + ':5432'"}

    - step: application
      functionRef:
        name: function-workload
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        waitFor: [db-workload]
        onRefusal: Hold
        hardening: Restricted
        defaults:
          port: 8080
          readinessProbe:
            httpGet: {port: 8080}
            periodSeconds: 2
            timeoutSeconds: 5
          lifecycle: # A pod that stops still gets requests for a moment.
            preStop: {sleep: {seconds: 10}}
          pod:
            securityContext: {runAsUser: 65534}
          rollout:
            onFailure: Rollback
            progressDeadlineSeconds: 300
            minReadySeconds: 5 # For a worker without a check, which is ready as soon as it starts.
        bindings:
          - {from: spec.image, to: image}
          - {from: spec.command, to: command}
          - from: spec.size
            to: resources
            map:
              small: {requests: {cpu: 10m}, limits: {memory: 128Mi}}
              medium: {requests: {cpu: 100m}, limits: {memory: 512Mi}}
              large: {requests: {cpu: "1"}, limits: {memory: 2Gi}}
          - {from: spec.environment, to: replicas, map: {staging: 1, production: 2}}
          - to: disruptionBudget
            when: composite.spec.environment == 'production'
            expression: "{'maxUnavailable': 1}"
          - to: routes
            when: composite.spec.public
            expression: |
              [{'host': composite.metadata.name + '.' + (composite.spec.environment == 'production' ? 'example.com' : 'staging.example.com')}]

          # A binding whose field the tenant has left out is skipped.
          - to: processes
            expression: |
              composite.spec.workers.map(w, {'name': w.name, 'command': w.command, 'replicas': w.replicas,
                ?'readinessProbe': w.?check.optMap(c, {'exec': {'command': c}, 'periodSeconds': 5, 'timeoutSeconds': 5})})
          - to: jobs
            expression: "[{'name': 'migrate', 'command': composite.spec.migrate, 'backoffLimit': 0}]"
          - to: cronJobs
            expression: |
              composite.spec.cron.map(c, {'name': c.name, 'schedule': c.schedule, 'command': c.command, 'concurrencyPolicy': 'Forbid'})
          - to: env
            expression: "composite.spec.env.transformList(name, value, {'name': name, 'value': value})"

          # The first step leaves its Service's name in the context. While that step is off, this binding is skipped.
          - to: env
            expression: |
              [{'name': 'PGHOST', 'value': context['workload.fn.crossplane.io/db-workload'].serviceName},
               {'name': 'PGUSER', 'value': 'postgres'},
               {'name': 'PGPASSWORD', 'valueFrom': {'secretKeyRef': {'key': 'password',
                 'name': composite.spec.database.?passwordSecret.orValue(composite.metadata.name + '-db')}}}]
        policy:
          allowedRegistries: [registry.example.com]
          forbidLatestTag: true
          maxReplicas: 10
          rules:
            - name: large-in-production
              expression: composite.spec.size != 'large' || composite.spec.environment == 'production'
              message: only production may use the size large
        status:
          - {from: url, to: status.url}
          - {from: image, to: status.image}
          - {from: release, to: status.release}
          - {from: phase, to: status.phase}
          - {from: observedGeneration, to: status.observedGeneration}
