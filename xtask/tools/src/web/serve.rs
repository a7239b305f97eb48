//! `run --web`: a page from memory, for this machine alone.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use lexopt::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tiny_http::{Header, Response, Server};

use crate::failure::{Context, Result, misuse};
use crate::files::Files;

/// The same each time if it is free, so that a tab need only be reloaded.
const USUAL_ADDRESS: &str = "127.0.0.1:8000";

/// The standard flags that name a file for the game to read.
const INPUTS: [&str; 3] = ["replay", "resume", "script"];

/// A game's flags as a query, with its question mark. The files that they read go into `files`.
pub fn query(flags: &[OsString], files: &mut Files) -> Result<String> {
    let mut pairs = Vec::new();
    for (name, mut value) in read(flags).or_else(|why| misuse(format!("after `--`: {why}")))? {
        if let Some(path) = value.as_mut().filter(|_| INPUTS.contains(&&*name)) {
            let bytes = fs::read(&path).cannot(format_args!("read {path}"))?;
            let extension = Path::new(path).extension().unwrap_or_default();
            *path = Path::new(&name).with_extension(extension).to_string_lossy().into();
            files.add(&**path, bytes);
        }
        let parts = [Some(name), value].into_iter().flatten();
        let parts = parts.map(|part| utf8_percent_encode(&part, ESCAPED).to_string());
        pairs.push(parts.collect::<Vec<_>>().join("="));
    }
    Ok(if pairs.is_empty() { String::new() } else { format!("?{}", pairs.join("&")) })
}

const ESCAPED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

fn read(flags: &[OsString]) -> std::result::Result<Vec<(String, Option<String>)>, lexopt::Error> {
    let (mut parser, mut pairs) = (lexopt::Parser::from_args(flags), Vec::new());
    while let Some(argument) = parser.next()? {
        let Long(name) = argument else { return Err(argument.unexpected()) };
        let name = name.to_owned();
        let is_value = |next: &std::ffi::OsStr| !next.to_string_lossy().starts_with("--");
        let value = parser.optional_value().or_else(|| parser.try_raw_args()?.next_if(is_value));
        pairs.push((name, value.map(ValueExt::string).transpose()?));
    }
    Ok(pairs)
}

/// Serves until the program is ended.
pub fn serve(name: &str, files: &Files, query: &str) -> Result {
    let server = Server::http(USUAL_ADDRESS).or_else(|_| Server::http("127.0.0.1:0"));
    let server = server.cannot("listen on 127.0.0.1")?;
    println!("{name} is at http://{}/{query}", server.server_addr());
    println!("Ctrl-C stops serving it.");
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = percent_decode_str(path).decode_utf8_lossy();
        let path = if path.is_empty() { "index.html" } else { &path };
        let mut response = match files.get(path) {
            Some(file) => Response::from_data(file.bytes.clone()),
            None => Response::from_data("not found").with_status_code(404),
        };
        for (name, value) in [("Content-Type", content_type(path)), ("Cache-Control", "no-store")] {
            response.add_header(Header::from_bytes(name, value).expect("they are ASCII"));
        }
        // A tab that was closed is no reason to stop.
        std::thread::spawn(move || _ = request.respond(response));
    }
    Ok(())
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_become_a_query_and_the_files_that_they_read_are_served() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my run.btr");
        fs::write(&path, "steps").unwrap();
        let flags = ["--mute", "--name", "a&b=é", "--gravity", "-3", "--seed=7", "--replay"];
        let flags: Vec<_> = flags.map(OsString::from).into_iter().chain([path.into()]).collect();
        let mut files = Files::default();
        assert_eq!(
            query(&flags, &mut files).unwrap(),
            "?mute&name=a%26b%3D%C3%A9&gravity=-3&seed=7&replay=replay.btr"
        );
        assert_eq!(files.get("replay.btr").unwrap().bytes, b"steps");
        assert!(query(&["stray".into()], &mut files).is_err());
        assert!(query(&["--script".into(), "missing.txt".into()], &mut files).is_err());
    }
}
