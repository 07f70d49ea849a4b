//! Bundles every file in `web/content`, so that adding a chapter takes no Rust.

use std::fmt::Write;
use std::path::Path;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let content = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../web/content");
    println!("cargo::rerun-if-changed={}", content.display());
    let shelves =
        [("chapters", "Chapter"), ("comparisons", "Comparison"), ("challenges", "Challenge")];
    bundle(&content, &shelves, "content.rs")?;
    for track in fs::read_dir(content.join("tracks"))? {
        let track = track?;
        let file = format!("track-{}.rs", track.file_name().display());
        bundle(&track.path(), &[shelves[0], shelves[2]], &file)?;
    }
    bundle(&content, &[("on-kafka", "Chapter")], "on_kafka.rs")
}

fn bundle(content: &Path, shelves: &[(&str, &str)], file: &str) -> Result<(), Box<dyn Error>> {
    let mut list = String::from("&[");
    for (folder, shelf) in shelves {
        let mut paths = fs::read_dir(content.join(folder))?
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>, std::io::Error>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "sim"));
        paths.sort();
        for path in paths {
            // The number in front only sets the order.
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
            write!(
                list,
                "Item {{ shelf: Shelf::{shelf}, name: {name:?}, text: include_str!({path:?}) }},"
            )?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(file), list + "]")?)
}
