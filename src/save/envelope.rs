//! The wrapping of every stored file: `{"format": 1, "checksum": "…", "body": …}`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Fault;

/// A change to any stored type needs a new number here, a migration in [`open`], and an example.
pub const FORMAT: u64 = 1;

pub fn seal(body: &impl Serialize) -> Vec<u8> {
    seal_text(&serde_json::to_string(body).expect("stored types have only text for keys"))
}

/// Wraps a body that is JSON already.
pub fn seal_text(body: &str) -> Vec<u8> {
    format!("{{\"format\":{FORMAT},\"checksum\":\"{}\",\"body\":{body}}}\n", checksum(body)).into_bytes()
}

pub fn open<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    #[derive(Deserialize)]
    struct Label {
        format: u64,
    }
    #[derive(Deserialize)]
    struct Sealed<'a> {
        checksum: &'a str,
        #[serde(borrow)]
        body: &'a RawValue,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // The format comes first: a newer one may be wrapped in another way.
    match serde_json::from_slice::<Label>(bytes)?.format {
        FORMAT => {}
        0 => return Err(Fault::Damaged("there is no format 0".into())),
        newer => return Err(Fault::Newer(newer)),
    }
    let sealed: Sealed = serde_json::from_slice(bytes)?;
    if sealed.checksum != checksum(sealed.body.get()) {
        return Err(Fault::Damaged("its checksum does not match".into()));
    }
    Ok(serde_json::from_str(sealed.body.get())?)
}

/// CRC-32 of the JSON less the blanks between its tokens, so that indenting a file is no damage.
fn checksum(json: &str) -> String {
    let (mut in_string, mut escaped) = (false, false);
    let counts = |&byte: &u8| {
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
        in_string || !byte.is_ascii_whitespace()
    };
    format!("{:08x}", crc32fast::hash(&json.bytes().filter(counts).collect::<Vec<u8>>()))
}
