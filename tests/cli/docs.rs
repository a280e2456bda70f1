//! The docs say what the binary does.

use crate::support::check::results;
use crate::support::{check_ids, example, repository};
use crate::{cli, text_of};

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn the_readmes_samples_are_the_binarys_output() {
    let readme = text_of("README.md");
    let samples = blocks(&readme, "console");
    assert!(!samples.is_empty());
    for sample in samples {
        let (command, output) = sample.strip_prefix("$ podmend ").unwrap().split_once('\n').unwrap();
        assert_eq!(cli(&command.split(' ').collect::<Vec<_>>(), "").stdout, output);
    }
}

#[test]
fn every_rule_has_its_page_and_its_row_in_the_readme() {
    let (readme, list) = (text_of("README.md"), cli(&["explain"], "").ok().stdout);
    let rows: Vec<&str> = list.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    assert_eq!(rows.len(), std::fs::read_dir(repository("docs/rules")).unwrap().count());
    for row in rows {
        let (id, rest) = row.split_once(' ').unwrap();
        let (default, symptom) = rest.trim_start().split_once(' ').unwrap();
        let page = text_of(&format!("docs/rules/{id}.md"));
        assert_eq!(cli(&["explain", id], "").ok().stdout, page);
        assert!(page.starts_with(&format!("# {id}\n")) && page.contains(&format!("{id}: ignore")), "{id}");
        let row = format!("| [`{id}`](docs/rules/{id}.md) | {default} | {} |", symptom.trim_start());
        assert!(readme.contains(&row), "the README lacks {row}");
    }
}

#[test]
fn each_rules_page_lists_exactly_its_checks() {
    let mut listed = std::collections::BTreeSet::new();
    for page in std::fs::read_dir(repository("docs/rules")).unwrap().map(|entry| entry.unwrap().path()) {
        let rule = page.file_stem().unwrap().to_str().unwrap();
        let text = std::fs::read_to_string(&page).unwrap();
        let names = text.lines().filter_map(|line| line.strip_prefix(&format!("| `{rule}/"))?.split('`').next());
        listed.extend(names.map(|name| format!("{rule}/{name}")));
    }
    assert_eq!(listed, check_ids());
}

#[test]
fn every_configuration_in_the_reference_loads() {
    let page = text_of("docs/configuration.md");
    let samples = blocks(&page, "yaml");
    assert!(samples.len() > 3);
    for sample in samples {
        assert_eq!(results(sample, &[example("workspace-default-mode")]).len(), 1);
    }
}

#[test]
fn every_link_between_pages_leads_to_a_file() {
    let pages = walkdir::WalkDir::new(repository("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    for page in pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([repository("README.md")])
    {
        for link in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.starts_with("http") || page.with_file_name("").join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
