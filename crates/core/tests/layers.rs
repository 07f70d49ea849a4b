//! Imports run one way. `docs/architecture.md` draws the same table.

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer, and the layers that it may name.
const LAYERS: [(&str, &[&str]); 9] = [
    ("vocabulary", &[]),
    ("dice", &["vocabulary"]),
    ("language", &["vocabulary"]),
    ("trace", &["vocabulary", "language"]),
    ("facts", &["vocabulary", "language", "trace"]),
    ("world", &["vocabulary", "language", "trace", "facts"]),
    ("teaching", &["vocabulary", "language", "trace", "facts"]),
    ("words", &["vocabulary", "language", "trace", "teaching"]),
    ("run", &["vocabulary", "language", "trace", "facts", "world", "words"]),
];

fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![(path.into(), fs::read_to_string(path).unwrap())],
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_layer_names_only_those_below_it() {
    let folder = root().join("src");
    for (path, text) in sources(&folder).iter().filter(|(path, _)| !path.ends_with("lib.rs")) {
        let within = path.strip_prefix(&folder).unwrap();
        let own = Path::new(within.iter().next().unwrap()).file_stem().unwrap();
        let (own, allowed) = LAYERS.iter().find(|(layer, _)| own == *layer).expect("a known layer");
        for rest in text.split("crate::").skip(1) {
            let named = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(
                named == *own || allowed.contains(&named),
                "{} names `crate::{named}`",
                within.display()
            );
        }
        let depth = within.iter().count() - usize::from(path.ends_with("mod.rs"));
        assert!(
            !text.contains(&"super::".repeat(depth)),
            "{} climbs out of its layer",
            within.display()
        );
    }
}

#[test]
fn nothing_that_shows_a_run_names_the_world_or_its_door() {
    for folder in ["../player/src", "../cli/src", "../../web/src"] {
        for (path, text) in sources(&root().join(folder)) {
            assert!(!text.contains("World") && !text.contains("door::"), "{}", path.display());
        }
    }
}

#[test]
fn the_command_uses_the_public_library_alone() {
    for (path, text) in sources(&root().join("../cli/src")) {
        assert!(!text.contains("internal"), "{}", path.display());
    }
}
