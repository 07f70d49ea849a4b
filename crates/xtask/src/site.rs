//! The plain site: `index.html` and the files that it names, as they are written.

use crate::shell::root;
use crate::split;
use crate::wasm::{self, Profile};
use anyhow::Result;
use std::fs;
use std::path::Path;

const COPIED: [&str; 7] = [
    "index.html",
    "web/icon.svg",
    "web/styles",
    "web/scripts",
    "web/scripts/embed.js",
    "web/scripts/embed.d.ts",
    "web/example",
];

pub fn write(folder: &Path, profile: Profile) -> Result<()> {
    let linked = wasm::compile(profile)?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    copy_sources(folder)?;
    write_wasm(folder, &linked, profile)
}

pub fn write_wasm(folder: &Path, linked: &Path, profile: Profile) -> Result<()> {
    let parts = split::parts(&fs::read_to_string(root().join("web/parts.txt"))?)?;
    let bound = wasm::bind(linked, profile, &parts)?;
    for (part, module) in parts.iter().zip(bound.modules) {
        fs::write(folder.join(format!("{}.wasm", part.name)), module)?;
    }
    Ok(fs::write(folder.join("bindings.js"), bound.script)?)
}

pub fn copy_sources(folder: &Path) -> Result<()> {
    COPIED.iter().try_for_each(|source| copy_into(&root().join(source), folder))
}

fn copy_into(source: &Path, folder: &Path) -> Result<()> {
    let copy = folder.join(source.file_name().unwrap_or_default());
    if source.is_dir() {
        return fs::read_dir(source)?.try_for_each(|entry| copy_into(&entry?.path(), &copy));
    }
    fs::create_dir_all(folder)?;
    fs::copy(source, copy)?;
    Ok(())
}
