# More of podmend's checks on a workspace, on top of the six in policy.rego. It reads no import, and predicts no pod.
package workspace

import data.podmend

template := input.request.object.spec.template

containers[index] := component.container if {
	some index, component in template.components
}

container_names contains template.components[index].name if containers[index]

command_ids contains command.id if some command in template.commands

pod_override := template.attributes["pod-overrides"]

override_mounts contains [index, mount] if {
	some index, component in template.components
	some mount in component.attributes["container-overrides"].volumeMounts
}

is_name(text) if regex.match(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`, text)

is_quantity(text) if regex.match(`^[0-9.]+([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]+)?$`, text)

has_repeats(list) if count({entry | some entry in list}) < count(list)

faults contains fault if some fault in podmend.faults

faults contains "invalid-devfile: a name is not valid" if {
	some list in ["components", "projects"]
	some entry in template[list]
	not is_name(entry.name)
}

faults contains "invalid-devfile: a command's id is not valid" if {
	some command in template.commands
	not is_name(command.id)
}

faults contains "invalid-devfile: a component has not one kind" if {
	some component in template.components
	count(object.keys(component) & {"container", "volume", "kubernetes", "openshift", "image", "plugin", "custom"}) != 1
}

faults contains "invalid-devfile: a container's field is not a string" if {
	some container in containers
	some key, value in container
	key in {"image", "memoryLimit", "memoryRequest", "cpuLimit", "cpuRequest", "sourceMapping"}
	not is_string(value)
}

faults contains "invalid-devfile: an endpoint's exposure or protocol is unknown" if {
	some key, choices in {"exposure": {"public", "internal", "none"}, "protocol": {"http", "https", "ws", "wss", "tcp", "udp"}}
	choice := containers[_].endpoints[_][key]
	not choice in choices
}

faults contains "invalid-devfile: two containers have one port" if {
	ports := {[index, endpoint.targetPort] | some index; some endpoint in containers[index].endpoints}
	has_repeats([port | some [_, port] in ports])
}

faults contains "invalid-devfile: a command runs in no container" if {
	some command in template.commands
	name := command.exec.component
	not name in container_names
}

faults contains "invalid-devfile: two commands have one id" if has_repeats([command.id | some command in template.commands])

faults contains "invalid-devfile: an event names no command" if {
	some id in template.events[_]
	not id in command_ids
}

faults contains "invalid-devfile: two projects have one name" if has_repeats([project.name | some project in template.projects])

faults contains "invalid-devfile: there is no such storage type" if {
	type := template.attributes["controller.devfile.io/storage-type"]
	not type in {"per-user", "per-workspace", "ephemeral", "common", "async"}
}

faults contains "invalid-devfile: a volume's size is no quantity" if {
	size := template.components[_].volume.size
	not is_quantity(size)
}

faults contains "invalid-devfile: a container sets a reserved variable" if {
	containers[_].env[_].name in {"PROJECTS_ROOT", "PROJECT_SOURCE"}
}

faults contains "invalid-pod: a resource is no quantity" if {
	some key in ["memoryLimit", "memoryRequest", "cpuLimit", "cpuRequest"]
	amount := containers[_][key]
	not is_quantity(amount)
}

faults contains "invalid-pod: a request is above its limit" if {
	some container in containers
	some [request, limit] in [["memoryRequest", "memoryLimit"], ["cpuRequest", "cpuLimit"]]
	units.parse(container[request]) > units.parse(container[limit])
}

faults contains "invalid-pod: an image cannot be parsed" if {
	image := containers[_].image
	not contains(image, "{{")
	not regex.match(`^([\w.-]+(:\d+)?/)?[a-z0-9._/-]+(:\w[\w.-]*)?(@\w+:[0-9a-f]+)?$`, image)
}

faults contains "invalid-pod: a port is below 1" if containers[_].endpoints[_].targetPort < 1

faults contains "invalid-pod: a port is above 65535" if containers[_].endpoints[_].targetPort > 65535

faults contains "invalid-pod: two mounts have one path" if {
	some container in containers
	has_repeats([mount.path | some mount in container.volumeMounts])
}

faults contains "invalid-pod: a volume's name is not valid" if {
	some volume in pod_override.spec.volumes
	not is_name(volume.name)
}

faults contains "invalid-override: a pod's override sets containers" if {
	some key in ["containers", "initContainers"]
	pod_override.spec[key]
}

faults contains "invalid-override: a mount has an unknown field" if {
	some [_, mount] in override_mounts
	count(object.keys(mount) - {"name", "mountPath", "readOnly", "subPath", "subPathExpr", "mountPropagation", "recursiveReadOnly"}) > 0
}

faults contains "invalid-override: a mode is no file mode" if pod_override.spec.volumes[_][_].defaultMode > 511

faults contains "invalid-override: a volume has two sources" if {
	some volume in pod_override.spec.volumes
	count(volume) > 2
}

faults contains "override-defaults: a volume has no defaultMode" if {
	some volume in pod_override.spec.volumes
	some source in ["secret", "configMap", "projected", "downwardAPI"]
	volume[source]
	not volume[source].defaultMode
}

faults contains "builtin-mount-override: an override replaces a built-in volume" if {
	pod_override.spec.volumes[_].name in {"workspace-metadata", "ssh-askpass", "claim-devworkspace"}
}

faults contains "builtin-mount-override: an override hides a mount" if {
	some [index, mount] in override_mounts
	own := {own.path | some own in containers[index].volumeMounts; own.name != mount.name}
	trim_right(mount.mountPath, "/") in (own | {"/devworkspace-metadata", "/checode"})
}

validate := podmend.review({"uid": input.request.uid, "allowed": true}) if {
	count(faults) == 0
} else := podmend.review({"uid": input.request.uid, "allowed": false, "status": {"message": concat("\n", faults)}})
