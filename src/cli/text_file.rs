//! Reads a text file however Windows or a phone has saved it.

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
    let text = decode(&bytes).map_err(io::Error::other)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text =
            String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok().filter(|_| odd.is_empty());
        text.ok_or("it looks like UTF-16, but is cut short or damaged; save it as UTF-8")
    };
    // Both of our formats begin with ASCII, so a zero byte gives UTF-16 away even without its mark.
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let line = bytes[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        })?,
    };
    if text.contains('\0') {
        Err("it holds zero bytes, so it is not UTF-8 or UTF-16 text; save it as UTF-8".into())
    } else {
        Ok(text)
    }
}
