{{- if not .Values.webhook.url }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "podmend.metadata" . | nindent 2 }}
data:
  config.yaml: |
    {{- set (deepCopy (.Values.config | default dict)) "mode" .Values.mode | toYaml | nindent 4 }}
{{- end }}
