use crate::check;
use crate::support::objects::{scale_set, with};

#[test]
fn a_scale_set_needs_a_main_container_named_runner() {
    for object in [
        scale_set("containers: [{name: Runner}]"),
        scale_set("containers: []"),
        scale_set("{containers: [{name: main}], initContainers: [{name: runner}]}"),
        with(scale_set("{}"), "spec: {template: null}"),
    ] {
        check(&[object]).finds("deny", "runner-container-missing", "name the runner's container \"runner\"");
    }
}

#[test]
fn its_place_image_and_system_do_not_matter() {
    for spec in [
        "containers: [{name: proxy}, {name: runner}]",
        "containers: [{name: runner, image: own}]",
        "os: {name: windows}",
    ] {
        check(&[scale_set(spec)]).is_clean();
    }
}
