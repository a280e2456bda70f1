apiVersion: v2
name: podmend
description: An admission webhook that repairs, refuses or explains the specs that break CI runners and cloud workspaces
type: application
version: 0.1.0
appVersion: 0.1.0
# matchConditions, which let stops and deletions pass without podmend, are on by default from 1.28.
kubeVersion: ">=1.28.0-0"
keywords: [admission-webhook, actions-runner-controller, devworkspace]
