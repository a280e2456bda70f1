{{/* Short enough for a suffix of four characters. */}}
{{- define "podmend.name" -}}
{{ ternary .Release.Name (printf "%s-podmend" .Release.Name) (contains "podmend" .Release.Name) | trunc 59 | trimSuffix "-" }}
{{- end }}

{{- define "podmend.selector" -}}
app.kubernetes.io/name: podmend
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "podmend.labels" -}}
{{ include "podmend.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* The metadata of a namespaced object. The labels come last, so that a template can add to them. */}}
{{- define "podmend.metadata" -}}
name: {{ include "podmend.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "podmend.labels" . | nindent 2 }}
{{- end }}

{{- define "podmend.secretName" -}}
{{ .Values.certificates.secretName | default (printf "%s-tls" (include "podmend.name" .)) }}
{{- end }}

{{/* Not empty when podmend itself writes caBundle. The field has one owner, or it would flap. */}}
{{- define "podmend.keepsCaBundle" -}}
{{ if and (ne .Values.certificates.mode "cert-manager") (not .Values.webhook.caBundle) }}true{{ end }}
{{- end }}

{{- define "podmend.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end }}
{{- end }}
