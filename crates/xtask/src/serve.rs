//! `cargo xtask serve`.

use crate::shell::root;
use crate::wasm::{self, Profile};
use crate::{dist, site, tools};
use anyhow::{Result, anyhow};
use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;
use tiny_http::{Header, Response, Server};

pub fn debug(port: u16) -> Result<()> {
    tools::for_building()?;
    let folder = root().join("target/serve");
    let mut bound_at = None;
    serve(&folder, port, || {
        let linked = wasm::compile(Profile::Debug)?;
        site::copy_sources(&folder)?;
        let linked_at = Some(linked.metadata()?.modified()?);
        if bound_at != linked_at {
            site::write_wasm(&folder, &linked, Profile::Debug)?;
            bound_at = linked_at;
        }
        Ok(())
    })
}

pub fn release(port: u16) -> Result<()> {
    dist::build()?;
    serve(&dist::folder(), port, || Ok(()))
}

fn serve(folder: &Path, port: u16, mut rebuild: impl FnMut() -> Result<()>) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot listen on port {port} ({error}). Choose one with --port")
    })?;
    rebuild()?;
    eprintln!("Serving http://127.0.0.1:{port}/");
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = match path.rsplit('/').next() {
            Some("") => format!("{path}index.html"),
            _ => path.into(),
        };
        let response = match (name == "index.html").then(&mut rebuild) {
            Some(Err(error)) => {
                Response::from_string(format!("{error:#}. See the terminal.")).with_status_code(500)
            }
            _ => file(folder, &name)
                .unwrap_or_else(|| Response::from_string("Not found").with_status_code(404)),
        };
        // A tab may close before its answer.
        let _ = request.respond(response);
    }
    Ok(())
}

fn file(folder: &Path, name: &str) -> Option<Response<std::io::Cursor<Vec<u8>>>> {
    let path = folder.join(name).canonicalize().ok()?;
    let kind = match path.extension()?.to_str()? {
        _ if !path.starts_with(folder.canonicalize().ok()?) => return None,
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "application/octet-stream",
    };
    let response = Response::from_data(fs::read(path).ok()?);
    let headers = [("Content-Type", kind), ("Cache-Control", "no-store")];
    (headers.into_iter()).try_fold(response, |response, (name, value)| {
        Some(response.with_header(Header::from_bytes(name, value).ok()?))
    })
}
