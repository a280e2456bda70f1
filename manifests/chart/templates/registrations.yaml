{{- $podWebhooks := include "podmend.podWebhooks" . | fromYamlArray }}
{{- range $route, $kind := dict "mutate" "MutatingWebhookConfiguration" "validate" "ValidatingWebhookConfiguration" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- include "podmend.registrationMetadata" (dict "root" $ "name" (include "podmend.name" $)) | nindent 2 }}
webhooks:
  {{- include "podmend.podWebhook" (dict "root" $ "route" $route "selects" (first $podWebhooks)) | nindent 2 }}
  {{- include "podmend.webhook" (dict "root" $ "route" $route "name" "sources") | nindent 2 }}
    rules:
      {{- include "podmend.sourceRules" "CREATE, UPDATE" | nindent 6 }}
    matchConditions:
      {{- include "podmend.sourceConditions" $ | nindent 6 }}
  {{- range rest $podWebhooks }}
  {{- include "podmend.podWebhook" (dict "root" $ "route" $route "selects" .) | nindent 2 }}
  {{- end }}
  {{- if eq $route "mutate" }}
  {{- /* A manifest that is applied again mends a broken source. Operators write annotations the same way, so this never blocks. */}}
  {{- include "podmend.webhook" (dict "root" $ "route" $route "name" "unchanged-sources" "failurePolicy" "Ignore") | nindent 2 }}
    rules:
      {{- include "podmend.sourceRules" "UPDATE" | nindent 6 }}
    matchConditions:
      - name: not-terminating
        expression: "!has(oldObject.metadata.deletionTimestamp)"
      - name: same-finalizers
        expression: |-
          (has(object.metadata.finalizers) ? object.metadata.finalizers : []) ==
          (has(oldObject.metadata.finalizers) ? oldObject.metadata.finalizers : [])
      - name: same-spec
        expression: has(object.spec) && has(oldObject.spec) && object.spec == oldObject.spec
  {{- end }}
{{- end }}
