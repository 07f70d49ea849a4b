//! Installs what is missing into `.tools`, and names what it cannot.

use crate::shell::{command, in_web, output, root, run, works};
use anyhow::{Context, Result, ensure};
use std::path::Path;

const CONDA_PACKAGES: &str = "rust=1.96 rust-std-wasm32-unknown-unknown=1.96";
const OLDEST_NODE: u32 = 20;

fn has_wasm_target() -> bool {
    output(&mut command("rustc --print target-libdir --target wasm32-unknown-unknown"))
        .is_some_and(|folder| Path::new(&folder).is_dir())
}

pub fn for_building() -> Result<()> {
    if !has_wasm_target() && run(&mut command("rustup target add wasm32-unknown-unknown")).is_err()
    {
        eprintln!("rustup cannot add the wasm target, so a toolchain is taken from conda-forge");
        let manager = ["micromamba", "mamba", "conda"].into_iter().find(|name| works(&format!("{name} --version"))).context(
            "the wasm32-unknown-unknown target is missing. Let `rustup target add wasm32-unknown-unknown` reach the network, or install micromamba, and try again",
        )?;
        let create = format!(
            "{manager} create --yes --quiet --override-channels --channel conda-forge {CONDA_PACKAGES} --prefix"
        );
        run(command(&create).arg(root().join(".tools/conda")))?;
    }
    Ok(())
}

pub fn for_linting() -> Result<()> {
    if !(works("cargo fmt --version") && works("cargo clippy --version")) {
        run(&mut command("rustup component add rustfmt clippy"))
            .context("install rustfmt and clippy, and try again")?;
    }
    Ok(())
}

/// npm brings wasm-opt and the minifiers ready-made, and checks each against its hash in the lock file.
pub fn for_release() -> Result<()> {
    let major = output(&mut command("node --version"))
        .and_then(|version| version[1..].split('.').next()?.parse().ok());
    ensure!(
        major >= Some(OLDEST_NODE),
        "the release build and the tests need Node.js {OLDEST_NODE} or later, with npm. Install it from nodejs.org or your system's packages"
    );
    if output(&mut in_web("npm ls")).is_none() {
        eprintln!(
            "Downloading the release build's and the tests' tools. This takes under a minute."
        );
        run(&mut in_web("npm ci --no-audit --no-fund"))?;
    }
    if output(&mut in_web("node tests/support/chromium.js")).is_none() {
        run(&mut in_web("npm exec playwright install chromium")).context(
            "the release build and the tests need Chromium. Install it (on Debian: apt install chromium), or set CHROMIUM to the path of Chromium or Chrome",
        )?;
    }
    Ok(())
}
