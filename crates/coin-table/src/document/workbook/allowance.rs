//! The bounds on a workbook, since a small one can stand for gigabytes.

use std::fmt::Display;

use crate::error::{ReadError, Result, visible};
use crate::limits::{SHEET_BYTES, WORKBOOK_CELLS};

/// What a workbook of a given size may unpack to.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) bytes: u64,
    pub(super) cells: u64,
}

impl Allowance {
    pub(super) fn of(file: &[u8]) -> Self {
        let more = 200 * file.len() as u64;
        let bytes = ((64 << 20) + more).min(SHEET_BYTES as u64);
        Self { bytes, cells: (2_000_000 + more).min(WORKBOOK_CELLS) }
    }

    pub(super) fn check_bytes(self, bytes: u64) -> Result<()> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let limit = self.bytes >> 20;
        let cause =
            format!("it unpacks to more than {limit} MiB, the limit for a workbook of its size");
        Err(ReadError::new(cause, "save the sheet as CSV"))
    }

    pub(super) fn check_cells(self, cells: u64) -> Result<()> {
        if cells <= self.cells {
            return Ok(());
        }
        let limit = self.cells;
        let cause =
            format!("it spans more than {limit} cells, the limit for a workbook of its size");
        Err(ReadError::new(cause, "remove any stray cells far from the table, or save it as CSV"))
    }
}

pub(super) fn damaged(why: impl Display) -> ReadError {
    let why = why.to_string();
    let cause =
        format!("this workbook cannot be read: {}", visible(&why[..why.floor_char_boundary(200)]));
    ReadError::new(cause, "check that it is whole and has no password, or save the sheet as CSV")
}
