//! Flow problems in the DIMACS formats.

mod draft;
mod line;
mod plain;

use coin_table::error::{ReadError, Result};
use coin_table::limits::HEAD_BYTES;
use coin_table::{Source, Text};

use self::draft::Draft;
use self::line::{PROBLEM, Reader, is_comment};
use self::plain::Piece;
use crate::flow_problem::FlowProblem;

/// Reads a minimum-cost flow (`p min`), a greatest flow (`p max`) or an assignment (`p asn`).
///
/// Nodes count from 1, or from 0 if the file has a node 0. Costs may have up to nine decimal places.
/// An upper bound of `inf` means no limit, and so does a negative one over a lower bound of 0 or
/// more. Time and memory are linear in the size of the text, whatever its header claims.
///
/// ```
/// use coin_io::{Source, read_dimacs};
///
/// let text = "p min 2 1\nn 1 5\nn 2 -5\na 1 2 0 inf 2.5\n";
/// let problem = read_dimacs(Source::bytes("pair.min", text))?;
/// let edge = problem.network().edge(0);
/// assert_eq!((edge.upper(), edge.cost(), problem.places()), (None, 25, 1));
/// # Ok::<(), coin_io::ReadError>(())
/// ```
///
/// # Errors
/// If a line is malformed, names no node or repeats one, the header's counts are wrong, or the costs
/// do not fit in one unit.
pub fn read_dimacs(source: Source<'_>) -> std::result::Result<FlowProblem, ReadError> {
    source.read(read)
}

fn read(text: Text<'_>) -> Result<FlowProblem> {
    // A file that is no text shows in its head, and is refused before the rest is in memory.
    let head = text.head();
    let last_line = head.rsplit(['\n', '\r']).next().unwrap_or_default();
    let file = &match head.len() + 4 <= HEAD_BYTES && !is_comment(last_line) {
        true => text.into_string()?.into_bytes(),
        false => text.into_bytes()?,
    };
    let mut reader = Reader { file, draft: None, zero_line: None };
    let mut result = read_lines(&mut reader);
    if reader.zero_line.is_some() {
        // A node 0 stopped the first reading, and shows how the nodes are numbered.
        reader.draft = None;
        result = read_lines(&mut reader);
    }
    result?.finish(file)
}

fn read_lines(reader: &mut Reader<'_>) -> Result<Draft> {
    let (file, mut at) = (reader.file, 0);
    while reader.draft.is_none() && at < file.len() {
        at = reader.read_line(at)?;
    }
    let missing = || ReadError::new("there is no problem line", format!("start with {PROBLEM}"));
    let dialect = reader.draft.as_ref().ok_or_else(missing)?.dialect;

    // One batch is added while the next is parsed.
    let (mut ready, mut next) = (Vec::<Piece>::new(), Vec::new());
    loop {
        let is_last = at >= file.len();
        let add = || ready.iter().try_for_each(|piece| add(piece, reader));
        let (added, end) = rayon::join(add, || plain::parse(file, at, dialect, &mut next));
        added?;
        if is_last {
            return reader.draft.take().ok_or_else(missing);
        }
        at = end;
        std::mem::swap(&mut ready, &mut next);
    }
}

fn add(piece: &Piece, reader: &mut Reader<'_>) -> Result<()> {
    let (mut added, end) = (0, (reader.file.len(), piece.arcs.len()));
    for (start, arcs) in piece.others.iter().copied().chain([end]) {
        if let Some(Draft { network, .. }) = &mut reader.draft {
            piece.arcs[added..arcs].iter().try_for_each(|&arc| network.add_edge(arc).map(drop))?;
        }
        reader.read_line(start)?;
        added = arcs;
    }
    Ok(())
}
