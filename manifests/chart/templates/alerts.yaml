{{- if and (not .Values.webhook.url) .Values.prometheusRule.enabled }}
{{- $ours := printf "job=%q, namespace=%q" (include "podmend.name" .) .Release.Namespace }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "podmend.metadata" . | nindent 2 }}
    {{- with .Values.prometheusRule.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  groups:
    - name: podmend
      rules:
        - alert: PodmendDown
          expr: absent(up{ {{- $ours -}} } == 1)
          for: 5m
          labels:
            severity: {{ ternary "critical" "warning" (eq .Values.webhook.failurePolicy "Fail") }}
          annotations:
            summary: No podmend replica answers.
        {{- /* The API server's own count: podmend cannot see a call that never arrives. */}}
        - alert: PodmendCallsFailing
          expr: >-
            sum(rate(apiserver_admission_webhook_fail_open_count{name=~".+[.]podmend[.]dev"}[5m])) > 0
            or sum(rate(apiserver_admission_webhook_rejection_count{name=~".+[.]podmend[.]dev", error_type="calling_webhook_error"}[5m])) > 0
          for: 10m
          labels:
            severity: {{ ternary "critical" "warning" (eq .Values.webhook.failurePolicy "Fail") }}
          annotations:
            summary: The API server's calls to podmend fail. Check the network path and caBundle.
        - alert: PodmendCertificateExpiring
          expr: podmend_certificate_expiry_timestamp_seconds{ {{- $ours -}} } - time() < 7 * 86400
          for: 15m
          labels:
            severity: warning
          annotations:
            summary: podmend's serving certificate has less than a week left.
        {{- range $gauge, $summary := dict
          "certificate" "podmend cannot load or renew its certificate."
          "registration" "podmend cannot keep caBundle right on its registrations."
          "config" "podmend's configuration is invalid; the last good one is in use."
          "cache" "podmend cannot watch {{ $labels.resource }}, so some rules are blind or out of date." }}
        - alert: Podmend{{ title $gauge }}Unhealthy
          expr: podmend_{{ $gauge }}_healthy{ {{- $ours -}} } == 0
          for: 10m
          labels:
            severity: warning
          annotations:
            summary: {{ quote $summary }}
        {{- end }}
        - alert: PodmendPanicked
          expr: increase(podmend_panics_total{ {{- $ours -}} }[15m]) > 0
          labels:
            severity: warning
          annotations:
            summary: podmend hit a bug; its log has the cause.
{{- end }}
