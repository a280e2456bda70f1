{{- if and (not .Values.webhook.url) (eq .Values.certificates.mode "self-managed") }}
{{- /* podmend fills it. With no data key here an upgrade leaves the content alone, and an uninstall still removes it. */}}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "podmend.secretName" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "podmend.labels" . | nindent 4 }}
type: Opaque
{{- end }}
