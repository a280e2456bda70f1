- id: override-unreadable
  checks: [invalid-override/not-a-map, invalid-override/wrong-type, invalid-override/file-mode]
  texts:
    - "failed to parse *-overrides attribute"
  cause: The operator cannot decode pod-overrides or container-overrides. The attribute is a string where a map is needed, or a field has the wrong type.
  cure: Write the override as a map with no quotes around it, and correct the field that the message names.
  seen:
    - text: "Error while creating workspace deployment: failed to parse pod-overrides attribute for workspace: json: cannot unmarshal string"
      in: devfile/devworkspace-operator pkg/library/overrides/pods.go

- id: override-unmergeable
  checks: [invalid-override/unmergeable, invalid-override/list-directive]
  texts:
    - "error applying * overrides"
    - "failed to apply container overrides"
  cause: The override cannot be merged into the pod. Mostly a volume has no name or a mount has no mountPath.
  cure: Give each volume its name and each mount its mountPath, and check any $patch directive.
  seen:
    - text: "error applying pod overrides: map: map[emptyDir:map[]] does not contain declared merge key: name"
      in: devfile/devworkspace-operator pkg/library/overrides/pods.go
    - text: "Error processing devfile: failed to apply container overrides: map: map[name:cache] does not contain declared merge key: mountPath"
      in: devfile/devworkspace-operator pkg/library/overrides/containers.go

- id: override-field-forbidden
  checks: [invalid-override/forbidden-field]
  texts:
    - "container-overrides to override container env"
    - "container-overrides to override container image"
    - "container-overrides to override container command"
    - "container-overrides to override container args"
    - "container-overrides to override container ports"
    - "container-overrides to override container name"
    - "pod-overrides to override pod containers"
    - "pod-overrides to override pod initContainers"
  cause: Overrides may not set containers or initContainers, nor a container's name, image, command, args, ports or env.
  cure: Set these in the devfile's container component. For other fields of a container, use container-overrides on its component.
  seen:
    - text: "cannot use container-overrides to override container env"
      in: docs/rules/invalid-override.md
    - text: "cannot use container-overrides to override container image"
      in: devfile/devworkspace-operator pkg/library/overrides/container_restrictions.go
    - text: "cannot use container-overrides to override container command"
      in: devfile/devworkspace-operator pkg/library/overrides/container_restrictions.go
    - text: "cannot use container-overrides to override container args"
      in: devfile/devworkspace-operator pkg/library/overrides/container_restrictions.go
    - text: "cannot use container-overrides to override container ports"
      in: devfile/devworkspace-operator pkg/library/overrides/container_restrictions.go
    - text: "cannot use container-overrides to override container name"
      in: devfile/devworkspace-operator pkg/library/overrides/container_restrictions.go
    - text: "cannot use pod-overrides to override pod containers"
      in: devfile/devworkspace-operator pkg/library/overrides/pod_restrictions.go
    - text: "cannot use pod-overrides to override pod initContainers"
      in: devfile/devworkspace-operator pkg/library/overrides/pod_restrictions.go

- id: workspace-volume-undefined
  checks: [invalid-override/undefined-volume, invalid-override/late-volume, invalid-override/nameless-mount, invalid-devfile/undefined-volume]
  texts:
    - "references undefined volume"
  cause: A container mounts a volume that is no volume component, no volume in pod-overrides and no automount.
  cure: Define the volume, or correct the mount's name.
  seen:
    - text: "Error provisioning storage: Could not rewrite container volume mounts: container 'tools' references undefined volume 'certs'"
      in: devfile/devworkspace-operator pkg/provision/storage/commonStorage.go
