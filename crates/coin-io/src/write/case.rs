//! Which case a report in JSON is about.

use std::io::{self, Write};

use super::json;

/// Passes on the one JSON object that `write` makes, with `case` as its first field.
pub fn write_with_case<T, E: From<io::Error>>(
    out: &mut dyn Write,
    case: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut object = Vec::new();
    let result = write(&mut object)?;
    if let Some(fields) = object.strip_prefix(b"{") {
        out.write_all(b"{\"case\":")?;
        json::string(out, case)?;
        out.write_all(b",")?;
        out.write_all(fields)?;
    }
    Ok(result)
}
