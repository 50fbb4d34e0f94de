//! Plans from any source: JSON, CSV, a workbook or bare lines.

mod bare;
mod claims;
mod json;
mod keys;
mod names;
mod stored;
mod subject;
mod table;

use coin_core::Instance;
use coin_model::Cases;
use coin_table::{Content, Document, ReadError, Source};

use self::keys::Keys;
use self::names::Sides;
pub use self::stored::{StoredPlan, StoredPlans};
use self::subject::Subject;

/// Reads a plan for `instance`: a JSON object with `transfers`; a table with the columns `from`,
/// `to`, `amount` and optionally `link` and `round`; or bare lines of the first two or three. Of a
/// workbook, the sheet `Shipments` is taken unless another is named. In a table from
/// [`Source::columns`], links and unnamed seats count from 0. Linear time.
///
/// ```
/// use coin_core::{Instance, Topology, verify};
/// use coin_io::{Source, read_plan};
///
/// let instance = Instance::new(Topology::ring(4)?, vec![4, 0, 2, 2])?;
/// let plan = read_plan(Source::bytes("plan.csv", "from,to,amount\n1,2,2\n"), &instance)?;
/// assert_eq!(verify(&instance, plan.transfers().iter().copied(), None)?.cost(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file is malformed, names an unknown seat, has a later `version`, or lists routes.
/// Prices that cannot be used are no error: they are left out.
pub fn read_plan(source: Source<'_>, instance: &Instance<'_>) -> Result<StoredPlan, ReadError> {
    let senders = instance.topology().tableau_rows();
    let seats = Sides::new(instance.names(), instance.seat_count(), senders, false)?;
    let subject = Subject { seats, keys: Keys::numbered(1), step: instance.step() };
    Ok(read(source, &subject)?.cases.swap_remove(0))
}

/// Reads the plans of cases that have not been iterated yet, in the forms that [`read_plan`] takes.
///
/// A table tells the cases apart by the columns that [`Cases::by`] names, or else by one called
/// `case`. JSON has an object for each case, with its `case` or in order; or one object, whose
/// transfers each have their `case`.
///
/// ```
/// use coin_io::{Layout, Spec, Source, read_cases, read_plans};
///
/// let options = Spec { layout: Some(Layout::Counted), ..Spec::default() };
/// let cases = read_cases(Source::bytes("in", "2 1 1\n2 4 0"), None, &options)?;
/// let plans = read_plans(Source::bytes("plan.csv", "case,from,to,amount\n2,1,2,2\n"), &cases)?;
/// assert_eq!([0, 1].map(|case| plans.of(case).transfers().len()), [0, 1]);
/// # Ok::<(), coin_io::ReadError>(())
/// ```
///
/// # Errors
/// As [`read_plan`], and if the file names a case that the input lacks, or none where it must.
pub fn read_plans(source: Source<'_>, cases: &Cases) -> Result<StoredPlans, ReadError> {
    let seats =
        Sides::new(cases.names(), cases.seat_count(), cases.senders(), cases.are_names_inferred())?;
    read(source, &Subject { seats, keys: Keys::of(cases), step: cases.step() })
}

fn read(source: Source<'_>, subject: &Subject) -> Result<StoredPlans, ReadError> {
    source.for_a_plan("Shipments").content(|content, part| {
        let document = match content {
            Content::Text(text) if part.is_none() => Document::Text(text.into_string()?),
            content => content.into_document(part)?,
        };
        let plans = match &document {
            Document::Text(text) => match coin_table::json::find(text) {
                Some(range) => Some(json::read(text, range, subject)),
                None => bare::read(text, subject),
            },
            _ => None,
        };
        plans.unwrap_or_else(|| table::read(&document, subject))
    })
}
