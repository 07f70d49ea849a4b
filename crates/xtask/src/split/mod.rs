//! Cuts the linked wasm into a first module and the later parts of `web/parts.txt`.
//!
//! The parts share one memory and one table. The cut is made after linking, so the page and the
//! `no_std` core stay plain synchronous Rust, and a debug build needs none of this.

mod emit;
mod ownership;
mod relocations;

use anyhow::{Context, Result};
use ownership::Ownership;
use relocations::Relocations;
use walrus::Module;

pub struct Part {
    pub name: String,
    /// The functions through which the earlier parts enter this one.
    doors: Vec<String>,
}

/// The parts in the order in which they load, the first module included.
pub fn parts(list: &str) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for line in list.lines().map(str::trim).filter(|own| !own.is_empty() && !own.starts_with('#')) {
        match line.strip_prefix('[').and_then(|own| own.strip_suffix(']')) {
            Some(name) => parts.push(Part { name: name.into(), doors: Vec::new() }),
            None => parts.last_mut().context("a door is in no [part]")?.doors.push(line.into()),
        }
    }
    Ok(parts)
}

/// One module for each part. `linked` has the linker's relocations, and `bound` is what wasm-bindgen made of it.
pub fn split(linked: &[u8], bound: &mut Module, parts: &[Part]) -> Result<Vec<Vec<u8>>> {
    let relocations = Relocations::read(linked)?;
    // wasm-bindgen renames some functions, and writing the module renumbers all.
    for function in bound.funcs.iter_mut() {
        let linked_name = relocations.names.get(&function.id().index());
        function.name = linked_name.cloned().or(function.name.take());
    }
    let bound = &bound.emit_wasm();
    let ownership = Ownership::of(&Module::from_buffer(bound)?, &relocations, parts)?;
    (0..parts.len()).map(|part| emit::part(Module::from_buffer(bound)?, &ownership, part)).collect()
}
