{{- /*
A webhook that an upgrade adds has no caBundle for a few seconds, and under failurePolicy Fail its requests would be
refused. So a Job adds it first, with the bundle and no rules. An upgrade that adds none renders nothing here.
*/ -}}
{{- $name := include "podmend.name" . }}
{{- $missing := list }}
{{- $webhook := .Values.webhook }}
{{- if and .Release.IsUpgrade (eq $webhook.failurePolicy "Fail") (not $webhook.url) (not $webhook.caBundle) }}
  {{- $mutating := lookup "admissionregistration.k8s.io/v1" "MutatingWebhookConfiguration" "" $name }}
  {{- $validating := lookup "admissionregistration.k8s.io/v1" "ValidatingWebhookConfiguration" "" $name }}
  {{- if and $mutating $validating }}
    {{- $present := list }}
    {{- range $mutating.webhooks }}
      {{- /* One with no rules is from an upgrade that did not finish. */}}
      {{- if .rules }}{{ $present = append $present .name }}{{ end }}
    {{- end }}
    {{- range include "podmend.podWebhooks" . | fromYamlArray }}
      {{- $wanted := printf "%s.podmend.dev" .name }}
      {{- if not (has $wanted $present) }}{{ $missing = append $missing $wanted }}{{ end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if $missing }}
{{- $hook := dict "helm.sh/hook" "pre-upgrade,pre-rollback" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $metadata := dict "name" (printf "%s-new" $name) "labels" (include "podmend.labels" . | fromYaml) "annotations" $hook }}
{{- $namespaced := merge (dict "namespace" .Release.Namespace) $metadata }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- toYaml $namespaced | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    resourceNames: [{{ $name }}]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $metadata.name }}
subjects:
  - kind: ServiceAccount
    name: {{ $metadata.name }}
    namespace: {{ .Release.Namespace | quote }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- toYaml $namespaced | nindent 2 }}
spec:
  backoffLimit: 3
  template:
    metadata:
      {{- /* Not the Service's labels. */}}
      labels:
        {{- merge (dict "podmend.dev/webhook" "true") (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $metadata.name }}
      restartPolicy: Never
      {{- include "podmend.podSettings" . | nindent 6 }}
      containers:
        - {{ include "podmend.container" . | indent 10 | trim }}
          args: {{ concat (list "seed-webhooks" (printf "--registration=%s" $name)) $missing | toJson }}
{{- end }}
