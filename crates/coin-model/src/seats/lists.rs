//! Holdings that are bare numbers: a list, rows, counted cases or a tree.

use coin_core::Shape;
use coin_table::error::{ReadError, Result, setting};
use coin_table::list::{self, Amounts, Counted, Rows, Style};
use coin_table::place::Place;
use coin_table::{Array, Document, Scaled, Text};

use super::data::{OwnLinks, Partition, Seats};
use super::hints::{for_json_by_columns, or_other_layout};
use super::layout::spaced_thousands;
use super::level_order::LevelOrder;
use crate::context::{Context, Purpose};
use crate::details::Values;
use crate::doubts::{LISTS, List};
use crate::role::{HOLDING, SEATS, TARGET};
use crate::spec::Layout;

pub(super) fn read(text: Text, is_sheet: bool, context: &Context) -> Result<Seats> {
    let (spec, hint) = (&context.spec, for_json_by_columns(text.head()));
    let amounts = if context.purpose == Purpose::Game {
        Amounts::whole()
    } else {
        Amounts::new(spec.decimal)
    };
    let seats = match spec.layout {
        Some(layout) if layout.numbers_per_seat().is_some() => {
            return counted(text, amounts, layout, context);
        }
        Some(Layout::LevelOrder) => list::read(text, Style::List, LevelOrder::new(amounts))
            .and_then(|tree| {
                let seats = Seats::new(Layout::LevelOrder, tree.values.finish()?);
                Ok(Seats { own_links: OwnLinks::Tree(tree.links), ..seats })
            }),
        _ if spec.shape == Some(Shape::Grid) || context.purpose == Purpose::Pact => {
            let rows = list::read(text, Style::Rows, Rows::new(amounts));
            rows.and_then(|rows| Ok(in_rows(rows.values.finish()?, rows.columns, context)))
        }
        Some(_) => list::read(text, Style::List, amounts)
            .and_then(Amounts::finish)
            .map(|it| Seats::new(Layout::List, it)),
        None => guessed(text, amounts, is_sheet, context),
    };
    not_empty(seats.map_err(|error| hint.unwrap_or(error))?)
}

pub(super) fn of_array(array: Array, context: &Context) -> Result<Seats> {
    let width = array.width;
    not_empty(in_rows(array.into_amounts(HOLDING.name())?, width, context))
}

/// A list, where no layout was stated.
fn guessed(text: Text, amounts: Amounts, is_sheet: bool, context: &Context) -> Result<Seats> {
    let head = text.head().to_owned();
    if let Some(offset) = spaced_thousands(&head) {
        let cause = "the space on this line may separate thousands, or two numbers";
        let fix =
            format!("remove it, or add {} if these are separate seats", setting("layout", "list"));
        return Err(ReadError::new(cause, fix).at(Place::of(&head, offset)));
    }
    let numbers = list::read(text, Style::List, amounts).and_then(Amounts::finish);
    let numbers = numbers.map_err(|error| match error.reason() {
        "\"null\" is not a number" if head.contains('[') => error.with_fix(format!(
            "if this is a binary tree, add {}",
            setting("layout", "level-order")
        )),
        _ => or_other_layout(error.about_layout(), &Document::Text(head.clone()), &SEATS),
    })?;
    let list = List { head: &head, numbers: &numbers, is_sheet };
    LISTS.iter().try_for_each(|rule| rule(&list, context))?;
    Ok(Seats::new(Layout::List, numbers))
}

fn counted(text: Text, amounts: Amounts, layout: Layout, context: &Context) -> Result<Seats> {
    let (spec, per_seat) = (&context.spec, layout.numbers_per_seat().unwrap_or(1));
    let cases = Counted::new(amounts, per_seat, spec.until_zero).with_case_count(spec.case_count);
    let cases = list::read(text, Style::Counted, cases)?;
    cases.finish()?;
    let was_stopped = cases.was_stopped();
    let (mut seats, sizes) = (Seats::new(layout, cases.values.finish()?), cases.sizes);
    if per_seat == 2 {
        let (numbers, mut targets) = (std::mem::take(&mut seats.holdings.units), Vec::new());
        let mut rest = &numbers[..];
        for &size in &sizes {
            let (own, [gap, stride]) =
                (&rest[..2 * size], if layout == Layout::CountedRows { [size, 1] } else { [1, 2] });
            seats.holdings.units.extend((0..size).map(|seat| own[seat * stride]));
            targets.extend((0..size).map(|seat| own[seat * stride + gap]));
            rest = &rest[2 * size..];
        }
        seats.details.set(TARGET, Values::full(targets, seats.holdings.places));
    }
    if sizes.is_empty() && !was_stopped {
        return not_empty(seats);
    }
    Ok(Seats {
        count: sizes.iter().copied().max().unwrap_or(0),
        partition: Partition::Sizes(sizes),
        ..seats
    })
}

fn in_rows(holdings: Scaled, columns: usize, context: &Context) -> Seats {
    let seats = Seats::new(Layout::List, holdings);
    match context.purpose {
        _ if context.spec.shape == Some(Shape::Grid) => {
            Seats { own_links: OwnLinks::Grid(columns), ..seats }
        }
        // A column of numbers is one row: seats that sit alone have nothing to share.
        Purpose::Pact if columns > 1 => Seats {
            partition: Partition::Sizes(vec![columns; seats.count / columns]),
            count: columns,
            ..seats
        },
        _ => seats,
    }
}

fn not_empty(seats: Seats) -> Result<Seats> {
    match seats.holdings.units.is_empty() {
        true => Err(ReadError::new(
            "there are no holdings",
            "give a number for each seat, such as 4 0 2 2",
        )),
        false => Ok(seats),
    }
}
