{{/* What follows from config.platforms. scripts/render-schema writes platforms.json from podmend's own list. */}}

{{/* The entries of platforms.json that are turned on, in JSON. */}}
{{- define "podmend.platformsOn" -}}
{{- $settings := (.Values.config | default dict).platforms | default dict }}
{{- $on := dict }}
{{- range $name, $platform := .Files.Get "platforms.json" | fromJson }}
  {{- $setting := get $settings $name }}
  {{- if or $setting (kindIs "map" $setting) }}{{ $_ := set $on $name $platform }}{{ end }}
{{- end }}
{{- toJson $on }}
{{- end }}

{{/* A declaration's selector as a list of expressions, in YAML. A label's value may be written as any scalar. */}}
{{- define "podmend.declaredLabels" -}}
{{- $expressions := .matchExpressions | default list }}
{{- range $key, $value := .matchLabels }}
  {{- $expressions = append $expressions (dict "key" $key "operator" "In" "values" (list $value)) }}
{{- end }}
{{- range $expressions }}
- key: {{ toJson .key }}
  operator: {{ .operator }}
  {{- with .values }}
  values:
    {{- range . }}
    - {{ ternary . (toJson .) (kindIs "string" .) | toJson }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* podmend would not start with such a label, and the API server would refuse its webhook halfway through an upgrade. */}}
{{- define "podmend.requireLabel" -}}
{{- $word := "[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?" }}
{{- $step := "[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?" }}
{{- if not (regexMatch (printf "^(%s(\\.%s)*/)?%s$" $step $step $word) .key) }}
  {{- fail (printf "config.platforms.%s.selector: Kubernetes would refuse the label key %q" .platform .key) }}
{{- end }}
{{- $takesValues := has .operator (list "In" "NotIn") }}
{{- if eq $takesValues (empty .values) }}
  {{- fail (printf "config.platforms.%s.selector: the operator %s %s values" .platform .operator (ternary "needs" "takes no" $takesValues)) }}
{{- end }}
{{- range .values }}
  {{- if not (regexMatch (printf "^(%s)?$" $word) .) }}
    {{- fail (printf "config.platforms.%s.selector: no label can have the value %q; for any value use the operator Exists" $.platform .) }}
  {{- end }}
{{- end }}
{{- end }}

{{/*
More entries for podmend.podWebhooks. It takes root, and as rest the labels that leave out the pods of those before.
Each asks for a label, so another pod costs the API server no condition.
*/}}
{{- define "podmend.platformWebhooks" -}}
{{- $rest := .rest }}
{{- range $name, $platform := include "podmend.platformsOn" .root | fromJson }}
{{- range $index, $webhook := $platform.webhooks }}
- name: {{ if $index }}{{ add1 $index }}.{{ end }}{{ $name }}.platforms
  labels: {{ concat $rest .labels | toJson }}
  condition: {{ toJson .condition }}
  {{- if and (not .condition) (eq (len .labels) 1) (eq (first .labels).operator "Exists") }}
    {{- $rest = append $rest (dict "key" (first .labels).key "operator" "DoesNotExist") }}
  {{- end }}
{{- end }}
{{- end }}
{{- range $name, $setting := (.root.Values.config | default dict).platforms }}
{{- if and (kindIs "map" $setting) (hasKey $setting "selector") }}
  {{- $labels := include "podmend.declaredLabels" ($setting.selector | default dict) | fromYamlArray }}
  {{- $asksForLabel := false }}
  {{- range $labels }}
    {{- $asksForLabel = or $asksForLabel (has .operator (list "In" "Exists")) }}
    {{- include "podmend.requireLabel" (dict "platform" $name "key" .key "operator" .operator "values" .values) }}
  {{- end }}
  {{- if not $asksForLabel }}
    {{- fail (printf "config.platforms.%s.selector must ask for a label, or it would take pods of every kind" $name) }}
  {{- end }}
- name: {{ $name }}.platforms
  labels: {{ concat $rest $labels | toJson }}
{{- end }}
{{- end }}
{{- end }}
