//! Compiles the page, and binds it to JavaScript.

use crate::shell::{command, root, run};
use crate::split::{self, Part};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use walrus::Module;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The split reads the linker's relocations, and finds its doors by their whole paths.
const RELEASE_FLAGS: &str =
    "--cfg erase_components -Csymbol-mangling-version=v0 -Clink-arg=--emit-relocs";
const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

pub struct Bound {
    pub script: String,
    /// One for each part.
    pub modules: Vec<Vec<u8>>,
}

/// Gives the linker's output.
pub fn compile(profile: Profile) -> Result<PathBuf> {
    let mut cargo = command(&format!(
        "cargo build --package groupsim-web --target {TARGET} --target-dir target"
    ));
    let folder = match profile {
        Profile::Debug => "debug",
        Profile::Release => {
            cargo.args(["--profile", "wasm-release"]).env("RUSTFLAGS", RELEASE_FLAGS);
            "wasm-release"
        }
    };
    let linked = root().join(format!("target/{TARGET}/{folder}/groupsim-web.wasm"));
    if !linked.exists() {
        eprintln!("Compiling the page. The first time takes about two minutes on two cores.");
    }
    run(&mut cargo)?;
    Ok(linked)
}

pub fn bind(linked: &Path, profile: Profile, parts: &[Part]) -> Result<Bound> {
    let mut output = Bindgen::new()
        .input_path(linked)
        .no_modules(true)?
        .demangle(matches!(profile, Profile::Debug))
        .remove_producers_section(true)
        .generate_output()?;
    let mut script = output.js().to_string();
    let module = output.wasm_mut();
    // A crate under Leptos exports classes for streams, which nothing here makes.
    let unused = module.exports.iter().filter(|own| own.name.contains("intounderlying"));
    for export in Vec::from_iter(unused.map(|own| own.id())) {
        module.exports.delete(export);
    }
    module.customs = Default::default();
    let modules = match profile {
        Profile::Release => {
            shorten_imports(module, &mut script);
            split::split(&fs::read(linked)?, module, parts)?
        }
        // The later parts are empty, but load as they do in a release.
        Profile::Debug => {
            [vec![module.emit_wasm()], vec![EMPTY_MODULE.into(); parts.len() - 1]].concat()
        }
    };
    Ok(Bound { script, modules })
}

/// Each name ends in a hash, which does not compress and would be sent twice.
fn shorten_imports(module: &mut Module, script: &mut String) {
    for (number, import) in module.imports.iter_mut().enumerate() {
        let key = format!("\n{}: ", import.name);
        if script.contains(&key) {
            import.name = format!("_{number}");
            *script = script.replace(&key, &format!("\n{}: ", import.name));
        }
    }
}
