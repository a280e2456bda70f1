"""Changes to the repaired workspace, one for each check of a policy. Two servers that check nothing would agree too."""

from pathlib import Path

from harness import Server, require

# The rule that objects, the text to replace, and what takes its place.
Fault = tuple[str, str, str]

OF_POLICY: list[Fault] = [
    ("invalid-devfile", '{"name":"m2","volume":{"size":"2Gi"}}', '{"name":"m2","volume":{}},{"name":"tools","volume":{}}'),
    ("invalid-devfile", '{"name":"m2","path"', '{"name":"cache","path"'),
    ("invalid-devfile", '"endpoints":[', '"endpoints":[{"name":"web","targetPort":8081},'),
    ("invalid-devfile", '{"origin":"https://github.com/example-org/shop.git"}', "{}"),
    ("invalid-override", '"container-overrides":{', '"container-overrides":{"image":"alpine",'),
    ("builtin-mount-override", '"/etc/dotfiles"', '"/projects"'),
]

OF_WORKSPACE_POLICY: list[Fault] = [
    *OF_POLICY,
    ("invalid-devfile", '"name":"shop"}]', '"name":"Shop"}]'),
    ("invalid-devfile", '"id":"build"', '"id":"Build"'),
    ("invalid-devfile", '"components":[', '"components":[{"name":"bare"},'),
    ("invalid-devfile", '"sourceMapping":"/projects"', '"sourceMapping":1'),
    ("invalid-devfile", '"exposure":"public"', '"exposure":"open"'),
    ("invalid-devfile", '"components":[', '"components":[{"name":"db","container":{"image":"db","endpoints":[{"name":"sql","targetPort":8080}]}},'),
    ("invalid-devfile", '"component":"tools"', '"component":"tool"'),
    ("invalid-devfile", '"commands":[', '"commands":[{"id":"build","exec":{"component":"tools","commandLine":"true"}},'),
    ("invalid-devfile", '"commands":[', '"events":{"postStart":["test"]},"commands":['),
    ("invalid-devfile", '"projects":[', '"projects":[{"name":"shop","git":{"remotes":{"origin":"https://example.com/shop.git"}}},'),
    ("invalid-devfile", '"per-user"', '"per-team"'),
    ("invalid-devfile", '"size":"2Gi"', '"size":"2GB"'),
    ("invalid-devfile", '"memoryLimit":', '"env":[{"name":"PROJECTS_ROOT","value":"/src"}],"memoryLimit":'),
    ("invalid-pod", '"4Gi"', '"4GB"'),
    ("invalid-pod", '"memoryLimit":', '"memoryRequest":"8Gi","memoryLimit":'),
    ("invalid-pod", "quay.io/devfile/", "quay.io/Devfile/"),
    ("invalid-pod", '"targetPort":8080', '"targetPort":80800'),
    ("invalid-pod", '{"name":"m2","path"', '{"name":"m2","path":"/home/user/.m2"},{"name":"m2","path"'),
    ("invalid-pod", '"volumes":[', '"volumes":[{"name":"my_cache","emptyDir":{}},'),
    ("invalid-override", '"volumes":[', '"containers":[{"name":"more"}],"volumes":['),
    ("invalid-override", '"readOnly":', '"readonly":'),
    ("invalid-override", '"defaultMode":420', '"defaultMode":644'),
    ("invalid-override", '{"name":"dotfiles","secret"', '{"name":"dotfiles","emptyDir":{},"secret"'),
    ("override-defaults", ',"defaultMode":420', ""),
    ("builtin-mount-override", '"volumes":[', '"volumes":[{"name":"workspace-metadata","emptyDir":{}},'),
    ("builtin-mount-override", '"/etc/maven"', '"/devworkspace-metadata"'),
]


def require_objections(review: Path, faults: list[Fault], servers: dict[str, Server]) -> None:
    faulty = review.with_name("faulty.json")
    for rule, sound, fault in faults:
        faulty.write_text(review.read_text().replace(sound, fault))
        for who, server in servers.items():
            answer = server.answer("validate", faulty)
            require(rule in str(answer), f"{who} does not name {rule} for {sound} as {fault}: {answer}")
