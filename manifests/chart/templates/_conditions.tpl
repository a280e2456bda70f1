{{/*
The API server's filters, in CEL. An error in one counts as a failed call, and under
failurePolicy Fail it would refuse a pod that is none of ours: hence has() before every field.
*/}}

{{- define "podmend.podConditions" -}}
- name: runner-or-workspace
  expression: |-
    (has(object.metadata.labels) && (
      'actions-ephemeral-runner' in object.metadata.labels ||
      'actions-runner' in object.metadata.labels ||
      'runner-pod' in object.metadata.labels ||
      ('app.kubernetes.io/component' in object.metadata.labels &&
        object.metadata.labels['app.kubernetes.io/component'] == 'runner-scale-set-listener')
    )) ||
    (has(object.metadata.ownerReferences) && object.metadata.ownerReferences.exists(owner, has(owner.kind) && (
      owner.kind == 'AutoscalingListener' ||
      (owner.kind == 'Job' && has(owner.name) && owner.name.contains('-step-') &&
        has(object.spec) && has(object.spec.containers) && object.spec.containers != null &&
        object.spec.containers.exists(container, has(container.name) && container.name == 'job')) ||
      (owner.kind == 'ReplicaSet' && has(object.metadata.labels) &&
        'controller.devfile.io/devworkspace_id' in object.metadata.labels &&
        object.metadata.labels['controller.devfile.io/devworkspace_id'] != '')
    )))
{{- end }}

{{/* Stopping and deleting must work while podmend is away, whatever the failure policy. */}}
{{- define "podmend.sourceConditions" -}}
- name: not-terminating
  expression: request.operation != 'UPDATE' || !has(oldObject.metadata.deletionTimestamp)
- name: spec-changed
  expression: |-
    request.operation != 'UPDATE' ||
    (has(object.spec) && (!has(oldObject.spec) || object.spec != oldObject.spec))
- name: not-just-a-stop
  expression: |-
    !(request.operation == 'UPDATE' && request.kind.kind == 'DevWorkspace' &&
      has(object.spec) && has(oldObject.spec) &&
      !(has(object.spec.started) && object.spec.started == true) &&
      oldObject.spec.all(key, key == 'started' || key in object.spec) &&
      object.spec.all(key, key == 'started' || (key in oldObject.spec && object.spec[key] == oldObject.spec[key])))
{{- end }}
