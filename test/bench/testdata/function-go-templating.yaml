# A plain App's Deployment, Service, status and readiness.
apiVersion: gotemplating.fn.crossplane.io/v1beta1
kind: GoTemplate
source: Inline
inline:
  template: |
    {{- $app := .observed.composite.resource }}
    {{- $name := quote $app.metadata.name }}
    {{- $status := dig "resources" "workload" "resource" "status" dict .observed }}
    {{- $address := dig "resources" "service" "resource" "spec" "clusterIP" "" .observed }}
    {{- $ready := default 0 $status.readyReplicas }}
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ $name }}
      annotations:
        gotemplating.fn.crossplane.io/composition-resource-name: workload
        gotemplating.fn.crossplane.io/ready: {{ ternary "True" "False" (eq (int $ready) (int $app.spec.replicas)) | quote }}
    spec:
      replicas: {{ $app.spec.replicas }}
      selector: {matchLabels: {app: {{ $name }} }}
      template:
        metadata: {labels: {app: {{ $name }} }}
        spec:
          containers:
            - name: app
              image: {{ quote $app.spec.image }}
              ports: [{containerPort: {{ $app.spec.port }} }]
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: {{ $name }}
      annotations:
        gotemplating.fn.crossplane.io/composition-resource-name: service
        gotemplating.fn.crossplane.io/ready: {{ ternary "False" "True" (empty $address) | quote }}
    spec:
      selector: {app: {{ $name }} }
      ports: [{port: {{ $app.spec.port }} }]
    ---
    apiVersion: {{ $app.apiVersion }}
    kind: App
    status:
      replicas: {{ default 0 $status.replicas }}
      readyReplicas: {{ $ready }}
      image: {{ quote $app.spec.image }}
      url: http://{{ $address }}
