//! From a source to its seats, by whichever layout it has.

use coin_core::{Message, Names, Shape};
use coin_table::error::{ReadError, Result};
use coin_table::{Content, Document, Source, Text};

use super::data::Seats;
use super::hints::or_other_layout;
use super::layout::shows_table;
use super::{assignment, debts, lists, table, tableau, wide};
use crate::context::{Context, Purpose};
use crate::role::{CAPACITY, SEATS};
use crate::spec::{Layout, Spec};
use crate::step::Step;

pub(crate) fn read(source: Source, joins: Vec<Source>, context: &mut Context) -> Result<Seats> {
    let (file, spec) = (source.name().to_owned(), &context.spec);
    // A header such as `2024,2025` shows itself only by being asked for.
    let layout = spec.layout.or(spec.needing_a_table(context.files.join).map(|_| Layout::Table));
    let is_table = layout.map(|layout| layout.has_columns() || layout.is_matrix());
    let is_table = is_table.or((spec.shape == Some(Shape::Grid)).then_some(false));
    source.content(|content, part| match content {
        Content::Array(array) if array.margins.is_some() => {
            tableau::of_array(array, &file, context)
        }
        content if layout == Some(Layout::Assignment) => {
            assignment::read(content, part, &file, context)
        }
        Content::Array(array) if layout.is_none_or(|layout| layout == Layout::List) => {
            lists::of_array(array, context)
        }
        Content::Array(array) if is_table != Some(true) => {
            lists::read(Text::of(array.as_list())?, false, context)
        }
        Content::Sheet(sheet) => match sheet.as_list().filter(|_| is_table != Some(true)) {
            Some(list) => lists::read(Text::of(list)?, true, context),
            None if is_table == Some(false) => Err(ReadError::new(
                "this is a table, where a list is needed",
                "give the numbers alone",
            )),
            None => of_document(Document::Sheet(sheet), layout, &file, joins, context),
        },
        Content::Text(text)
            if part.is_none() && !is_table.unwrap_or_else(|| shows_table(text.head())) =>
        {
            lists::read(text, false, context)
        }
        content => of_document(content.into_document(part)?, layout, &file, joins, context),
    })
}

fn of_document(
    document: Document,
    layout: Option<Layout>,
    file: &str,
    joins: Vec<Source>,
    context: &mut Context,
) -> Result<Seats> {
    let reshaped = match layout {
        Some(Layout::Wide) => wide::lengthen(document, file, context)?,
        Some(Layout::Debts) => debts::as_holdings(document, file, context)?,
        Some(Layout::Tableau) => return tableau::read(&document, file, context),
        None if tableau::is_tableau(&document) => return tableau::read(&document, file, context),
        _ => document,
    };
    let seats = match joins.is_empty() && !table::is_feed(&reshaped, context) {
        true => table::read(&reshaped, &SEATS, file, context)
            .map_err(|error| explained(error, &reshaped, context)),
        false => table::read_joined(reshaped, file, joins, context),
    }?;
    Ok(Seats { layout: layout.unwrap_or(Layout::Table), ..seats })
}

/// Says why a table was expected, or what else the file looks like.
fn explained(error: ReadError, document: &Document, context: &Context) -> ReadError {
    let option = context
        .spec
        .needing_a_table(false)
        .filter(|_| error.is_about_layout() && error.line().is_none());
    let fix = option.map(|option| {
        format!("{option} needs a table of seats, whose first line names the columns")
    });
    or_other_layout(fix.into_iter().fold(error, ReadError::with_fix), document, &SEATS)
}

/// One column of whole numbers from a table of seats, for a game.
#[derive(Debug)]
pub struct Holdings {
    /// What each row holds.
    pub holdings: Vec<i64>,
    /// What the rows are called.
    pub names: Option<Names>,
    /// Whether the table has a column of capacities.
    pub has_capacities: bool,
    /// What was skipped, inferred or left unused.
    pub notes: Vec<Message>,
}

/// Reads a table of seats that have no goal and no links. Messages call it `file`.
///
/// # Errors
/// If it is malformed or ambiguous, has several cases, or a holding is not whole.
pub fn read_holdings(document: &Document, file: &str, spec: &Spec) -> Result<Holdings> {
    let mut context = Context::new(spec, Purpose::Game, Default::default());
    let seats = table::read(document, &SEATS, file, &mut context)?;
    if seats.groups().is_some() || seats.holdings.places > 0 {
        return Err(ReadError::new(
            "a game needs one whole number for each row",
            "give one case, in whole numbers",
        ));
    }
    Ok(Holdings {
        has_capacities: seats.details.has(CAPACITY),
        holdings: Step::of(None, seats.holdings)?.1,
        names: seats.names.first().map(|names| names.names().clone()),
        notes: context.notes.into_iter().map(Message::from).collect(),
    })
}
