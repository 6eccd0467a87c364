//! The wrapping of every stored file: `{"format": N, "checksum": "…", "body": …}`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::SaveFault;

/// The format in which records, such as the progress and the scores, are written.
const RECORD_FORMAT: u64 = 1;
/// The format in which saves are written.
///
/// Raise this whenever the previous release could not read all that this one may write, so that it reports such a save
/// as newer, and not as damaged. Every earlier format must still open.
const SAVE_FORMAT: u64 = 3;

/// Encodes a record, such as the progress or the scores.
pub fn seal(body: &impl Serialize) -> Vec<u8> {
    wrap(RECORD_FORMAT, &to_json(body))
}

/// Decodes a record, such as the progress or the scores.
pub fn open<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveFault> {
    unwrap(RECORD_FORMAT, bytes)
}

pub fn seal_save(body: &impl Serialize) -> Vec<u8> {
    seal_text(&to_json(body))
}

/// Wraps the body of a save that is JSON already.
pub fn seal_text(body: &str) -> Vec<u8> {
    wrap(SAVE_FORMAT, body)
}

/// Unwraps a save of any format so far.
pub fn open_save<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveFault> {
    unwrap(SAVE_FORMAT, bytes)
}

/// Whether these first bytes are those of a stored file.
pub fn begins(head: &[u8]) -> bool {
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
    head.trim_ascii_start()
        .strip_prefix(b"{")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\"format\""))
}

fn to_json(body: &impl Serialize) -> String {
    serde_json::to_string(body).expect("stored types have only text for keys")
}

fn wrap(format: u64, body: &str) -> Vec<u8> {
    format!("{{\"format\":{format},\"checksum\":\"{}\",\"body\":{body}}}\n", checksum(body)).into_bytes()
}

fn unwrap<T: DeserializeOwned>(newest: u64, bytes: &[u8]) -> Result<T, SaveFault> {
    #[derive(Deserialize)]
    struct FormatOnly {
        format: u64,
    }
    #[derive(Deserialize)]
    struct Sealed<'a> {
        checksum: &'a str,
        #[serde(borrow)]
        body: &'a RawValue,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // Check the format first, since a newer one may have a different envelope.
    match serde_json::from_slice::<FormatOnly>(bytes)?.format {
        0 => return Err(SaveFault::Damaged("there is no format 0".into())),
        format if format > newest => return Err(SaveFault::Newer { format, newest }),
        _ => {}
    }
    let sealed: Sealed = serde_json::from_slice(bytes)?;
    if sealed.checksum != checksum(sealed.body.get()) {
        return Err(SaveFault::Damaged("its checksum does not match".into()));
    }
    Ok(serde_json::from_str(sealed.body.get())?)
}

/// CRC-32 of the JSON without the whitespace between its tokens, so that reindenting a file keeps it valid.
fn checksum(json: &str) -> String {
    let (mut in_string, mut escaped) = (false, false);
    let mut counted = Vec::with_capacity(json.len());
    for byte in json.bytes() {
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
        if in_string || !byte.is_ascii_whitespace() {
            counted.push(byte);
        }
    }
    format!("{:08x}", crc32fast::hash(&counted))
}
