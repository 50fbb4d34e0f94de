//! A matrix of costs from a table of supplies to a table of demands.

use coin_core::Topology;
use coin_table::Content;
use coin_table::error::{ReadError, Result, count, quoted, some_of};

use crate::block::Labelled;
use crate::context::Context;
use crate::role::ENTRY;
use crate::seats::Seats;

pub(crate) fn read(
    content: Content,
    part: Option<&str>,
    file: &str,
    seats: &Seats,
    context: &mut Context,
) -> Result<Topology> {
    let sides = seats.directories();
    let is_label = |text: &str, side: usize| sides[side].get(text).is_some();
    let Labelled { mut block, mut labels, mut notes } =
        Labelled::read(content, part, ENTRY, &context.spec, is_label)?;
    let knows = |labels: &Option<coin_table::names::Register>, side| {
        labels.iter().flat_map(|it| it.iter()).any(|it| is_label(it, side))
    };
    let is_transposed = !knows(&labels[0], 0) && knows(&labels[0], 1);
    if context
        .spec
        .matrix_rows
        .map_or(is_transposed, |rows| rows == crate::spec::MatrixRows::Receive)
    {
        (block, labels) = (block.transposed(), [labels[1].take(), labels[0].take()]);
        notes.push("each row receives".into());
    }
    let (lengths, mut strangers) = ([block.rows(), block.width], Vec::new());
    let mut axes = Vec::new();
    for (side, noun) in ["row", "column"].into_iter().enumerate() {
        let wanted = sides[side].len();
        let mut index_of = vec![None; wanted];
        match &labels[side] {
            None if lengths[side] == wanted => index_of = (0..wanted).map(Some).collect(),
            None => {
                let cause = format!(
                    "the matrix has {} for {}",
                    count(lengths[side], noun),
                    count(wanted, ["sender", "receiver"][side])
                );
                return Err(ReadError::new(cause, "give each of them one, in order or by name"));
            }
            Some(labels) => {
                labels.iter().enumerate().for_each(|(index, label)| match sides[side].get(label) {
                    Some(seat) => index_of[seat] = Some(index),
                    None => strangers.push(quoted(label)),
                })
            }
        }
        let indices = index_of.into_iter().enumerate().map(|(seat, index)| {
            let cause = || format!("the seat {} has no {noun}", quoted(&sides[side].name(seat)));
            index.ok_or_else(|| {
                ReadError::new(cause(), "add it to the matrix, or spell it the same in both")
            })
        });
        axes.push(indices.collect::<Result<Vec<_>>>()?);
    }
    notes.extend(
        (!strangers.is_empty())
            .then(|| format!("labels that are no seats were skipped: {}", some_of(strangers))),
    );
    context.note(file, notes);
    let costs = axes[0].iter().flat_map(|&row| axes[1].iter().map(move |&column| [row, column]));
    let costs =
        costs.map(|[row, column]| u64::try_from(block.entries[row * block.width + column]).ok());
    Ok(Topology::tableau(axes[0].len(), axes[1].len(), costs)?.with_cost_decimals(block.places)?)
}
