//! The release site, the same as one file, and its archive.

use crate::shell::{command, root, run};
use crate::tools;
use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::fs;
use std::io::Write;
use std::path::PathBuf;

/// Gzipped bytes to the first interactive frame. Keep it just above the figure in `docs/performance.md`.
const BYTE_BUDGET: usize = 455_000;

fn dist() -> PathBuf {
    root().join("dist")
}

pub fn build() -> Result<()> {
    tools::for_building()?;
    run(&mut command("trunk build --release --offline"))?;
    fs::write(dist().join("groupsim.html"), single_file()?)?;
    let name = format!("groupsim-{}", env!("CARGO_PKG_VERSION"));
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, dist())?;
    fs::write(dist().join(format!("{name}.tar.gz")), archive.into_inner()?.finish()?)?;
    eprintln!(
        "Wrote dist/, dist/groupsim.html and dist/{name}.tar.gz. The page loads {} bytes, gzipped.",
        first_load_bytes()?
    );
    Ok(())
}

/// The files that `index.html` names.
fn assets() -> Result<Vec<String>> {
    let page = fs::read_to_string(dist().join("index.html"))?;
    let names =
        fs::read_dir(dist())?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    Ok(names
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .filter(|name| name.contains('.') && page.contains(name))
        .collect())
}

fn first_load_bytes() -> Result<usize> {
    let gzipped = |name: &str| -> Result<usize> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&fs::read(dist().join(name))?)?;
        Ok(encoder.finish()?.len())
    };
    assets()?.iter().map(String::as_str).chain(["index.html"]).map(gzipped).sum()
}

pub fn check_budget() -> Result<()> {
    let bytes = first_load_bytes()?;
    ensure!(
        bytes <= BYTE_BUDGET,
        "the page loads {bytes} bytes gzipped, over the budget of {BYTE_BUDGET}"
    );
    Ok(())
}

/// `index.html` with each of its files as a `data:` URL, which loads from disk and in any sandbox.
fn single_file() -> Result<String> {
    let mut page = fs::read_to_string(dist().join("index.html"))?;
    let hint = page
        .find("rel=preload")
        .or(page.find(r#"rel="preload""#))
        .context("the page has no preload")?;
    page.replace_range(
        page[..hint].rfind('<').unwrap_or(hint)..=hint + page[hint..].find('>').unwrap_or(0),
        "",
    );
    for name in assets()? {
        let kind = match name.rsplit('.').next() {
            Some("wasm") => "application/wasm",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript",
        };
        let url = format!(
            "\"data:{kind};base64,{}\"",
            BASE64_STANDARD.encode(fs::read(dist().join(&name))?)
        );
        let forms =
            [format!("\"./{name}\""), format!("\"{name}\""), format!("./{name}"), name.clone()];
        let form = forms
            .iter()
            .find(|form| page.contains(*form))
            .with_context(|| format!("the page lost {name}"))?;
        page = page.replace(form, &url);
    }
    Ok(page)
}
