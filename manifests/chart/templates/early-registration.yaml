{{- /*
The DevWorkspace Operator's own mutating webhook refuses any change to a restricted workspace but its creator's, and a
manifest that lacks podmend's repairs is a change. Registrations are called in the order of their names, so this one
puts the stored repairs back before controller.devfile.io looks. It does nothing else, and never blocks.
*/ -}}
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  {{- include "podmend.registrationMetadata" (dict "root" . "name" (include "podmend.earlyName" .)) | nindent 2 }}
webhooks:
  {{- include "podmend.webhook" (dict "root" . "route" "mutate" "name" "restricted-workspaces" "failurePolicy" "Ignore") | nindent 2 }}
    rules:
      - apiGroups: [workspace.devfile.io]
        apiVersions: [v1alpha2]
        resources: [devworkspaces]
        operations: [UPDATE]
        scope: Namespaced
    matchConditions:
      - name: restricted
        expression: |-
          has(oldObject.metadata.annotations) && 'controller.devfile.io/restricted-access' in oldObject.metadata.annotations &&
          oldObject.metadata.annotations['controller.devfile.io/restricted-access'] == 'true'
      - name: not-its-creator
        expression: |-
          !has(oldObject.metadata.labels) || !('controller.devfile.io/creator' in oldObject.metadata.labels) ||
          oldObject.metadata.labels['controller.devfile.io/creator'] != (has(request.userInfo.uid) ? request.userInfo.uid : '')
      {{- include "podmend.sourceConditions" . | nindent 6 }}
