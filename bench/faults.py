"""Changes to the repaired workspace, one for each check of a policy. Two servers that check nothing would agree too."""

from pathlib import Path

from harness import Server, require

# The text to replace, and what takes its place.
Fault = tuple[str, str]

OF_POLICY: list[Fault] = [
    ('{"name":"m2","volume":{"size":"2Gi"}}', '{"name":"m2","volume":{}},{"name":"tools","volume":{}}'),
    ('{"name":"m2","path"', '{"name":"cache","path"'),
    ('"endpoints":[', '"endpoints":[{"name":"web","targetPort":8081},'),
    ('{"origin":"https://github.com/example-org/shop.git"}', "{}"),
    ('"container-overrides":{', '"container-overrides":{"image":"alpine",'),
    ('"/etc/dotfiles"', '"/projects"'),
]

OF_WORKSPACE_POLICY: list[Fault] = [
    *OF_POLICY,
    ('"name":"shop"}]', '"name":"Shop"}]'),
    ('"id":"build"', '"id":"Build"'),
    ('"components":[', '"components":[{"name":"bare"},'),
    ('"sourceMapping":"/projects"', '"sourceMapping":1'),
    ('"exposure":"public"', '"exposure":"open"'),
    ('"components":[', '"components":[{"name":"db","container":{"image":"db","endpoints":[{"name":"sql","targetPort":8080}]}},'),
    ('"component":"tools"', '"component":"tool"'),
    ('"commands":[', '"commands":[{"id":"build","exec":{"component":"tools","commandLine":"true"}},'),
    ('"commands":[', '"events":{"postStart":["test"]},"commands":['),
    ('"projects":[', '"projects":[{"name":"shop","git":{"remotes":{"origin":"https://example.com/shop.git"}}},'),
    ('"per-user"', '"per-team"'),
    ('"size":"2Gi"', '"size":"2GB"'),
    ('"memoryLimit":', '"env":[{"name":"PROJECTS_ROOT","value":"/src"}],"memoryLimit":'),
    ('"4Gi"', '"4GB"'),
    ('"memoryLimit":', '"memoryRequest":"8Gi","memoryLimit":'),
    ("quay.io/devfile/", "quay.io/Devfile/"),
    ('"targetPort":8080', '"targetPort":80800'),
    ('{"name":"m2","path"', '{"name":"m2","path":"/home/user/.m2"},{"name":"m2","path"'),
    ('"volumes":[', '"volumes":[{"name":"my_cache","emptyDir":{}},'),
    ('"volumes":[', '"containers":[{"name":"more"}],"volumes":['),
    ('"readOnly":', '"readonly":'),
    ('"defaultMode":420', '"defaultMode":644'),
    ('{"name":"dotfiles","secret"', '{"name":"dotfiles","emptyDir":{},"secret"'),
    (',"defaultMode":420', ""),
    ('"volumes":[', '"volumes":[{"name":"workspace-metadata","emptyDir":{}},'),
    ('"/etc/maven"', '"/devworkspace-metadata"'),
]


def require_objections(review: Path, faults: list[Fault], servers: dict[str, Server]) -> None:
    faulty = review.with_name("faulty.json")
    for sound, fault in faults:
        faulty.write_text(review.read_text().replace(sound, fault))
        for who, server in servers.items():
            answer = server.answer("validate", faulty)
            require(not answer["allowed"] or answer.get("warnings"), f"{who} has nothing against {sound} as {fault}")
