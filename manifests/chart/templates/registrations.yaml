{{- $webhook := .Values.webhook }}
{{- $annotations := deepCopy ($webhook.annotations | default dict) }}
{{- if and (eq .Values.certificates.mode "cert-manager") (not $webhook.url) (not $webhook.caBundle) }}
  {{- $_ := set $annotations "cert-manager.io/inject-ca-from" (printf "%s/%s" .Release.Namespace (include "podmend.name" .)) }}
{{- end }}
{{- $namespaces := deepCopy ($webhook.namespaceSelector | default dict) }}
{{- $notSystem := dict "key" "kubernetes.io/metadata.name" "operator" "NotIn" "values" (list "kube-system") }}
{{- $_ := set $namespaces "matchExpressions" (prepend ($namespaces.matchExpressions | default list) $notSystem) }}

{{- range $route, $kind := dict "mutate" "MutatingWebhookConfiguration" "validate" "ValidatingWebhookConfiguration" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ include "podmend.name" $ }}
  labels:
    {{- include "podmend.labels" $ | nindent 4 }}
  {{- with $annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
webhooks:
  {{- range $subject := list "pods" "sources" }}
  - name: {{ $subject }}.podmend.dev
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    failurePolicy: {{ $webhook.failurePolicy }}
    timeoutSeconds: {{ $webhook.timeoutSeconds }}
    {{- if eq $route "mutate" }}
    reinvocationPolicy: {{ $webhook.reinvocationPolicy }}
    {{- end }}
    clientConfig:
      {{- if $webhook.url }}
      url: {{ printf "%s/%s" (trimSuffix "/" $webhook.url) $route | quote }}
      {{- else }}
      service:
        name: {{ include "podmend.name" $ }}
        namespace: {{ $.Release.Namespace | quote }}
        port: 443
        path: /{{ $route }}
      {{- end }}
      {{- with $webhook.caBundle }}
      caBundle: {{ b64enc . }}
      {{- end }}
    namespaceSelector:
      {{- toYaml $namespaces | nindent 6 }}
    {{- if eq $subject "pods" }}
    {{- /* Not by namespace, which listeners may share, nor by app.kubernetes.io/name, which ARC sets to a scale set's name. */}}
    objectSelector:
      matchExpressions:
        - key: podmend.dev/webhook
          operator: DoesNotExist
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
        scope: Namespaced
    matchConditions:
      {{- include "podmend.podConditions" $ | nindent 6 }}
    {{- else }}
    rules:
      - apiGroups: [actions.github.com]
        apiVersions: [v1alpha1]
        resources: [autoscalingrunnersets]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: [workspace.devfile.io]
        apiVersions: [v1alpha2]
        resources: [devworkspaces, devworkspacetemplates]
        operations: [CREATE, UPDATE]
        scope: Namespaced
    matchConditions:
      {{- include "podmend.sourceConditions" $ | nindent 6 }}
    {{- end }}
  {{- end }}
{{- end }}
