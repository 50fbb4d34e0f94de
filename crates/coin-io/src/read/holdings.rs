//! The holdings of every case, in whichever layout they came.

use coin_core::{Link, Shape, Topology};

use super::document::{Array, Content, Document, json, no_parts};
use super::error::{ReadError, Result, setting};
use super::hints::{for_json_by_columns, or_other_layout};
use super::join::{Join, join};
use super::layout::{counted_hint, has_header, spaced_thousands, starts_with_lone_number};
use super::list::{self, Counted, LevelOrder, Rows, Style};
use super::matrix::tableau;
use super::options::{Given, Layout, ReadOptions};
use super::place::Place;
use super::remarks::Remarks;
use super::roles::Kind;
use super::seats::{self, Seats};
use super::source::Source;
use super::text::Text;

pub(super) struct Holdings {
    pub(super) layout: Layout,
    /// The seats of each case.
    pub(super) sizes: Vec<usize>,
    /// The seats in each row of a grid.
    pub(super) columns: usize,
    /// Its `holdings` are the numbers of all the cases, one after another.
    pub(super) seats: Seats,
    /// What a tableau or a tree says of its links.
    pub(super) tableau: Option<Topology>,
    pub(super) tree: Vec<Link>,
    /// Those on a join, which name their files themselves.
    pub(super) remarks: Remarks,
}

impl Holdings {
    fn of(layout: Layout, seats: Seats) -> Self {
        let sizes = match &seats.groups {
            Some(groups) => vec![groups.seats; groups.values.names.len()],
            None => vec![seats.holdings.len()],
        };
        let (tableau, tree, remarks) = Default::default();
        Self { layout, sizes, columns: 1, seats, tableau, tree, remarks }
    }

    fn of_tableau((seats, topology): (Seats, Topology)) -> Self {
        Self { tableau: Some(topology), ..Self::of(Layout::Tableau, seats) }
    }
}

/// What else was given, and whether each line of a list is a case of its own.
pub(super) struct Context<'a, 'b> {
    pub(super) options: &'a ReadOptions,
    pub(super) given: Given,
    pub(super) join: Option<Source<'b>>,
    pub(super) line_per_case: bool,
}

pub(super) fn read(source: Source, context: Context) -> Result<Holdings> {
    let (file, options) = (source.name().to_owned(), context.options);
    let needs_table = options.needing_a_table(context.given.join).is_some();
    // A header such as `2024,2025` shows itself only by being asked for.
    let layout = options.layout.or(needs_table.then_some(Layout::Table));
    let is_table = layout.map(|layout| matches!(layout, Layout::Table | Layout::Tableau));
    let is_table = is_table.or((options.shape == Some(Shape::Grid)).then_some(false));
    source.content(|content, part| match content {
        Content::Array(array) => match &array.margins {
            Some(margins) => tableau::of_array(&array, margins, options).map(Holdings::of_tableau),
            None if is_table == Some(true) => Content::Array(array)
                .into_document(part)
                .and_then(|document| table(document, file, context)),
            None if options.layout.is_none_or(|layout| layout == Layout::List) => {
                of_array(array, &context)
            }
            None => numbers(Text::of(array.as_list())?, &context),
        },
        Content::Sheet(sheet) => match sheet.as_list().filter(|_| is_table != Some(true)) {
            Some(list) => numbers(Text::of(list)?, &context),
            None if is_table == Some(false) => Err(ReadError::new(
                "this is a table, where a list is needed",
                "give the numbers alone",
            )),
            None => table(Document::Sheet(sheet), file, context),
        },
        Content::Text(text) => {
            let head = text.head();
            let shows_table = || {
                json::has_objects(head)
                    || part.is_some()
                    || has_header(head)
                    || has_supply_column(head)
            };
            if is_table.unwrap_or_else(shows_table) {
                table(Content::Text(text).into_document(part)?, file, context)
            } else {
                let hint = for_json_by_columns(head);
                let list = || numbers(text, &context).map_err(|error| hint.unwrap_or(error));
                part.map_or_else(list, |_| Err(no_parts()))
            }
        }
    })
}

/// The columns of a tableau may be called 1, 2, 3, which makes its header look like a list.
fn has_supply_column(head: &str) -> bool {
    let mut lines = list::label::content(head).take(10).map(|(_, line)| line.trim_end());
    lines.any(|line| {
        tableau::mentions_supply(&line[line.floor_char_boundary(line.len().saturating_sub(10))..])
            && line.contains(char::is_numeric)
    })
}

fn table(document: Document, file: String, context: Context) -> Result<Holdings> {
    let Context { options, given, join: other, .. } = context;
    let may_be_tableau = options.layout.is_none() && options.needing_a_table(given.join).is_none();
    if options.layout == Some(Layout::Tableau) || may_be_tableau && tableau::is_tableau(&document) {
        return tableau::read(&document, options).map(Holdings::of_tableau);
    }
    let is_joined =
        given.links || given.matrix || options.shape.is_some() || options.distance.is_some();
    let Some(other) = other else {
        let seats = seats::read(&document, options, None, is_joined);
        let seats = seats.map_err(|error| match options.needing_a_table(false) {
            Some(option) if error.is_about_layout() && error.line().is_none() => {
                let mend =
                    format!("{option} needs a table of seats, whose first line names the columns");
                or_other_layout(error.with_mend(mend), &document, Kind::Seats)
            }
            _ => or_other_layout(error, &document, Kind::Seats),
        })?;
        return Ok(Holdings::of(Layout::Table, seats));
    };
    let other = (other.name().to_owned(), other.document(Ok)?);
    let Join { document, key, remarks } = join([(file, document), other], options)?;
    let seats = seats::read(&document, options, Some(&key), is_joined)?;
    Ok(Holdings { remarks, ..Holdings::of(Layout::Table, seats) })
}

fn numbers(text: Text, context: &Context) -> Result<Holdings> {
    let options = context.options;
    let (layout, is_grid) =
        (options.layout.unwrap_or(Layout::List), options.shape == Some(Shape::Grid));
    let one_case = |holdings| Holdings::of(layout, Seats { holdings, ..Seats::default() });
    let holdings = if let Some(per_seat) = layout.numbers_per_seat() {
        let cases = Counted::new(per_seat, options.until_zero).with_case_count(options.case_count);
        let cases = list::read(text, Style::Counted, cases)?;
        cases.finish()?;
        if cases.was_stopped() || !cases.sizes.is_empty() {
            return Ok(Holdings { sizes: cases.sizes, ..one_case(cases.values.0) });
        }
        one_case(Vec::new())
    } else if layout == Layout::LevelOrder {
        let LevelOrder { values, links, .. } =
            list::read(text, Style::List, LevelOrder::default())?;
        Holdings { tree: links, ..one_case(values.0) }
    } else if is_grid || context.line_per_case {
        let Rows { values, columns, .. } = list::read(text, Style::Rows, Rows::default())?;
        in_rows(values.0, columns, context)
    } else {
        let (values, hint) = flat_list(text, options.layout.is_none())?;
        let mut holdings = one_case(values);
        holdings.seats.remarks.notes.extend(hint);
        holdings
    };
    not_empty(holdings)
}

fn of_array(array: Array, context: &Context) -> Result<Holdings> {
    let width = array.width;
    not_empty(in_rows(array.into_integers()?, width, context))
}

fn in_rows(holdings: Vec<i64>, columns: usize, context: &Context) -> Holdings {
    let count = holdings.len();
    let mut holdings =
        Holdings { columns, ..Holdings::of(Layout::List, Seats { holdings, ..Seats::default() }) };
    // A column of numbers is one row: seats that sit alone have nothing to share.
    if context.line_per_case && context.options.shape != Some(Shape::Grid) && columns > 1 {
        holdings.sizes = vec![columns; count / columns];
    }
    holdings
}

fn not_empty(holdings: Holdings) -> Result<Holdings> {
    if holdings.seats.holdings.is_empty() {
        return Err(ReadError::new(
            "there are no holdings",
            "give a number for each seat, such as 4 0 2 2",
        ));
    }
    Ok(holdings)
}

/// The numbers, and a hint at another layout unless this one was asked for.
fn flat_list(text: Text, is_guessed: bool) -> Result<(Vec<i64>, Option<String>)> {
    if !is_guessed {
        return Ok((list::integers(text)?, None));
    }
    let head = text.head().to_owned();
    if let Some(offset) = spaced_thousands(&head) {
        let cause = "the space on this line may separate thousands, or two numbers";
        let mend =
            format!("remove it, or add {} if these are separate seats", setting("layout", "list"));
        return Err(ReadError::new(cause, mend).at(Place::of(&head, offset)));
    }
    let values = list::integers(text).map_err(|error| match error.reason() {
        "\"null\" is not a number" if head.contains('[') => error.with_mend(format!(
            "if this is a binary tree, add {}",
            setting("layout", "level-order")
        )),
        _ => or_other_layout(error.about_layout(), &Document::Text(head.clone()), Kind::Seats),
    })?;
    let hint = counted_hint(&values, starts_with_lone_number(&head));
    Ok((values, hint))
}
