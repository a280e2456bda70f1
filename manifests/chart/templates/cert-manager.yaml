{{- if and (not .Values.webhook.url) (eq .Values.certificates.mode "cert-manager") }}
{{- $name := include "podmend.name" . }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "podmend.metadata" . | nindent 2 }}
spec:
  secretName: {{ include "podmend.secretName" . }}
  dnsNames:
    - {{ $name }}.{{ .Release.Namespace }}.svc
  usages: [digital signature, server auth]
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
  issuerRef:
    {{- .Values.certificates.issuerRef | default (dict "kind" "Issuer" "name" $name) | toYaml | nindent 4 }}
{{- if not .Values.certificates.issuerRef }}
{{- /* A lasting CA: a self-signed serving certificate would change caBundle at every renewal, before the pods see it. */}}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "podmend.metadata" . | nindent 2 }}
spec:
  ca:
    secretName: {{ $name }}-ca
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $name }}-ca
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "podmend.labels" . | nindent 4 }}
spec:
  isCA: true
  commonName: {{ $name }}-ca
  secretName: {{ $name }}-ca
  duration: 87600h
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Never
  issuerRef:
    kind: Issuer
    name: {{ $name }}-ca
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $name }}-ca
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "podmend.labels" . | nindent 4 }}
spec:
  selfSigned: {}
{{- end }}
{{- end }}
