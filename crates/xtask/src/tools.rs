//! Installs what is missing into `.tools`, and names what it cannot.

use crate::shell::{command, in_web, output, root, run, works};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

const TRUNK: &str = "0.21.14";
const CONDA_PACKAGES: &str = "rust=1.96 rust-std-wasm32-unknown-unknown=1.96 binaryen=121";
const WASM_OPT_CRATE: &str = "wasm-opt@0.116.1";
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
            "{manager} create --yes --quiet --override-channels --channel conda-forge {CONDA_PACKAGES} trunk={TRUNK} --prefix"
        );
        run(command(&create).arg(root().join(".tools/conda")))?;
    }
    if !output(&mut command("trunk --version")).is_some_and(|version| version.contains(" 0.21.")) {
        install(&format!("trunk@{TRUNK} --locked --debug"))
            .context("install trunk 0.21 yourself, and try again")?;
    }
    if !works("wasm-opt --version") {
        install(WASM_OPT_CRATE).context(
            "wasm-opt needs a C++ compiler. Install one, or your system's binaryen package",
        )?;
    }
    let bindgen = locked_bindgen()?;
    if !output(&mut command("wasm-bindgen --version"))
        .is_some_and(|version| version.ends_with(&bindgen))
    {
        install(&format!("wasm-bindgen-cli@{bindgen} --bin wasm-bindgen --debug")).with_context(
            || format!("install wasm-bindgen-cli {bindgen} yourself, and try again"),
        )?;
    }
    // Trunk runs offline, so that it takes these tools instead of downloading its own, and so does its cargo.
    run(&mut command("cargo fetch --quiet"))
}

/// `--debug` suits a tool that takes far longer to build than it ever runs. wasm-opt is not one.
fn install(what: &str) -> Result<()> {
    run(&mut command(&format!("cargo install {what} --force --root .tools/cargo")))
}

/// The command must match the library exactly.
fn locked_bindgen() -> Result<String> {
    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let version = lock.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#).nth(1);
    Ok(version
        .and_then(|line| line.split('"').nth(1))
        .context("Cargo.lock has no wasm-bindgen")?
        .into())
}

pub fn for_linting() -> Result<()> {
    if !(works("cargo fmt --version") && works("cargo clippy --version")) {
        run(&mut command("rustup component add rustfmt clippy"))
            .context("install rustfmt and clippy, and try again")?;
    }
    Ok(())
}

pub fn for_browser_tests() -> Result<()> {
    let major = output(&mut command("node --version"))
        .and_then(|version| version[1..].split('.').next()?.parse().ok());
    ensure!(
        major >= Some(OLDEST_NODE),
        "the browser tests need Node.js {OLDEST_NODE} or later, with npm. Install it from nodejs.org or your system's packages"
    );
    if output(&mut in_web("npm ls")).is_none() {
        run(&mut in_web("npm ci --no-audit --no-fund"))?;
    }
    if output(&mut in_web("node tests/support/chromium.js")).is_none() {
        run(&mut in_web("npm exec playwright install chromium")).context(
            "the browser tests need Chromium. Install it (on Debian: apt install chromium), or set CHROMIUM to the path of Chromium or Chrome",
        )?;
    }
    Ok(())
}
