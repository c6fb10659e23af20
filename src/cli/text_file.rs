//! Reads a text file: UTF-8, or UTF-16 with its byte-order mark.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The text, without a byte-order mark and with `\n` for every line ending.
pub fn read(path: &Path, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::other(format!("it is over the limit of {} KiB", limit / 1024)));
    }
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        let cause = "it holds zero bytes, as UTF-16 without a byte-order mark does; save it as UTF-8";
        return Err(io::Error::other(cause));
    }
    if malformed {
        let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
        return Err(io::Error::other(format!("line {line} is not {} text; save the file as UTF-8", encoding.name())));
    }
    Ok(text)
}
