//! Seeded choices, so that every run sees the same inputs.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::support::yaml;

pub struct Dice(TestRunner);

impl Dice {
    pub fn seeded() -> Self {
        Self(TestRunner::deterministic())
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (0..limit).new_tree(&mut self.0).unwrap().current()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// YAML in which each `<a|b|c>` is a choice. Choices nest, and one may be empty.
    pub fn yaml(&mut self, template: &str) -> Value {
        let mut text = template.to_owned();
        while let Some(end) = text.find('>') {
            let start = text[..end].rfind('<').unwrap();
            let choice = self.pick(&text[start + 1..end].split('|').collect::<Vec<_>>()).to_owned();
            text.replace_range(start..=end, &choice);
        }
        yaml(&text)
    }
}
