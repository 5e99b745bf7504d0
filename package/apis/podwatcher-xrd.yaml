# Generated from input/v1beta1 by make generate. Do not edit.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: podwatchers.workload.fn.crossplane.io
spec:
  defaultCompositionRef:
    name: podwatchers.workload.fn.crossplane.io
  group: workload.fn.crossplane.io
  names:
    kind: PodWatcher
    plural: podwatchers
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.watchedPods
      name: PODS
      type: integer
    - jsonPath: .status.conditions[?(@.type=='PodsStable')].reason
      name: STATE
      type: string
    - jsonPath: .status.lastPodRestartTime
      name: LAST-RESTART
      type: date
    - jsonPath: .status.conditions[?(@.type=='AlertsDelivered')].reason
      name: ALERTS
      type: string
    name: v1beta1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: A PodWatcher reports containers that keep restarting in its namespace,
          and sends alerts about them by email and webhook.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: PodWatcherSpec says which pods to watch and whom to tell.
            properties:
              deliveryInterval:
                description: DeliveryInterval is the least time between two deliveries.
                  Alerts that arise in between go out together. The default is 1m,
                  the minimum 10s.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 10s, such as 1m
                  rule: duration(self) >= duration('10s')
              emailAddress:
                description: EmailAddress receives the alerts, through the SMTP server
                  that the Secret of secretName describes.
                maxLength: 254
                type: string
              labelSelector:
                additionalProperties:
                  type: string
                description: LabelSelector picks the pods of this namespace that have
                  all of these labels. Without it, every pod of the namespace is watched.
                maxProperties: 64
                type: object
              restartThreshold:
                description: RestartThreshold is how many restarts of one container
                  are tolerated. Each count above it gives one alert. The default
                  is 1.
                format: int32
                minimum: 0
                type: integer
              secretName:
                description: SecretName names a Secret of this namespace that says
                  where alerts go. Its keys are smtp-host, smtp-port, smtp-tls, smtp-username,
                  smtp-password and smtp-from for email, webhook-url for a Slack-compatible
                  webhook, and ca.crt for a private certificate authority. Without
                  it, alerts are events and status only.
                maxLength: 253
                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$
                type: string
              window:
                description: Window is how long a restart counts as recent, such as
                  90s or 1h. Older restarts are listed but do not alert, and PodsStable
                  turns True once a window passes quietly. The default is 10m, the
                  minimum 30s.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 30s, such as 10m
                  rule: duration(self) >= duration('30s')
            type: object
          status:
            description: PodWatcherStatus is the record of what a PodWatcher saw and
              sent. Its size does not grow with the number of pods.
            properties:
              delivery:
                description: Delivery describes the latest delivery.
                properties:
                  job:
                    description: Job is the Job's name. It is removed once it has
                      finished.
                    type: string
                  message:
                    description: Message says what went wrong, if anything did.
                    type: string
                  number:
                    description: Number counts the PodWatcher's deliveries.
                    format: int64
                    type: integer
                  state:
                    description: State is Sending, Delivered or Failed.
                    enum:
                    - Sending
                    - Delivered
                    - Failed
                    type: string
                  time:
                    description: Time is when the Job was created.
                    format: date-time
                    type: string
                required:
                - job
                - number
                - state
                type: object
              lastOffenceTime:
                description: LastOffenceTime is the same for containers above the
                  threshold. The window runs from here.
                format: date-time
                type: string
              lastPodRestartTime:
                description: LastPodRestartTime is when a watched container last restarted,
                  as its node reported it. It outlives the pod.
                format: date-time
                type: string
              offenderCount:
                description: OffenderCount is how many containers are above the threshold.
                format: int32
                type: integer
              offenders:
                description: 'Offenders lists the ten worst of them: recent ones first,
                  then by count.'
                items:
                  properties:
                    container:
                      description: Container is the name of the container or init
                        container.
                      type: string
                    exitCode:
                      description: ExitCode is the code with which it last stopped.
                      format: int32
                      type: integer
                    pod:
                      description: Pod is the pod's name.
                      type: string
                    reason:
                      description: Reason is why it last stopped, such as Error or
                        OOMKilled.
                      type: string
                    restartCount:
                      description: RestartCount is how often the container has restarted.
                      format: int32
                      type: integer
                    time:
                      description: Time is when it came back or, while it waits to,
                        when it stopped.
                      format: date-time
                      type: string
                  required:
                  - container
                  - pod
                  - restartCount
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              pending:
                description: Pending holds the alerts that wait for the next delivery.
                properties:
                  alerts:
                    description: Alerts holds up to twenty alerts, in the order in
                      which they arose.
                    items:
                      properties:
                        container:
                          description: Container is the name of the container or init
                            container.
                          type: string
                        exitCode:
                          description: ExitCode is the code with which it last stopped.
                          format: int32
                          type: integer
                        pod:
                          description: Pod is the pod's name.
                          type: string
                        reason:
                          description: Reason is why it last stopped, such as Error
                            or OOMKilled.
                          type: string
                        restartCount:
                          description: RestartCount is how often the container has
                            restarted.
                          format: int32
                          type: integer
                        time:
                          description: Time is when it came back or, while it waits
                            to, when it stopped.
                          format: date-time
                          type: string
                      required:
                      - container
                      - pod
                      - restartCount
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  more:
                    description: More counts the alerts for which there was no room.
                    format: int32
                    type: integer
                type: object
              seen:
                description: Seen is the function's memory of the counts that it has
                  dealt with.
                properties:
                  counts:
                    description: Counts holds "digest:count" for the containers that
                      restarted last.
                    type: string
                  until:
                    description: 'Until stands in for the containers that counts has
                      no room for: their restarts up to this time have been dealt
                      with.'
                    format: date-time
                    type: string
                type: object
              watchedPods:
                description: WatchedPods is how many pods match, terminating ones
                  aside.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
