//! Every doubt about a reading, in one list.
//!
//! A rule looks at the input. Where that has one sensible reading, the rule takes it and leaves a note.
//! Where it has two, the rule refuses, and names the option for each. A stated option settles a rule
//! before it looks. Rules prefer a table's structure to its words, which are in `vocabulary`.
//!
//! The rules run in the order of this file, each group at the stage at which its facts are known.

mod amounts;
mod directions;
mod geography;
mod keys;
mod link_columns;
mod lists;
mod matrices;
mod refusal;
mod repeats;
mod rows;

pub(crate) use directions::{LinkRows, would_differ};
pub(crate) use link_columns::ends_by_other_names;
pub(crate) use lists::List;
pub use lists::refuse_count;
pub(crate) use matrices::{Square, corner_says_to};
pub use refusal::two_readings;
pub(crate) use repeats::{different_dates, merge_twins, repeated_seat};
pub(crate) use rows::{SeatRows, unjoined_seats};

use coin_table::error::Result;

use crate::context::Context;
use crate::reading::Reading;

/// A rule about the columns of a table.
pub(crate) type ColumnRule = fn(&mut Reading, &mut Context) -> Result<()>;

/// A list of numbers, with no layout stated.
pub(crate) const LISTS: &[fn(&List, &Context) -> Result<()>] =
    &[lists::leading_count, lists::block_of_numbers];

/// What tells the seats and the cases of a table apart. These run before a join too.
pub(crate) const KEYS: &[ColumnRule] = &[
    keys::unheaded_row_numbers,
    keys::units_in_headers,
    geography::coordinates_by_other_names,
    keys::who_owes_whom,
    keys::names_by_other_headers,
    keys::several_keys,
    keys::products_as_cases,
];

/// The other columns of a table of seats.
pub(crate) const SEAT_COLUMNS: &[ColumnRule] = &[
    keys::products_standing_in,
    keys::mixed_measures,
    keys::labels,
    keys::dates_of_sums,
    geography::coordinates_as_distances,
    amounts::stated_options_win,
    amounts::holdings,
    amounts::targets_in_percent,
    amounts::rates_for_cover,
    amounts::shares_of_a_feed,
    amounts::equal_split,
    amounts::room_by_other_names,
    amounts::prices_of_senders,
];

/// Its rows. Those for one seat are then gathered, under [`merge_twins`], [`repeated_seat`] and
/// [`different_dates`], and at last [`unjoined_seats`] asks what joins them.
pub(crate) const SEAT_ROWS: &[fn(&mut SeatRows, &mut Context) -> Result<()>] = &[
    rows::summaries_as_seats,
    rows::summaries_as_cases,
    rows::unlabelled_total,
    rows::identifiers_or_row_numbers,
    rows::gaps_as_prices,
    rows::shared_capacity,
    rows::room_as_capacity,
    geography::swapped_degrees,
    geography::unplaced_seat,
];

/// The columns of a table of links, after [`ends_by_other_names`].
pub(crate) const LINK_COLUMNS: &[ColumnRule] = &[
    keys::unheaded_row_numbers,
    keys::units_in_headers,
    link_columns::products,
    link_columns::directions,
    link_columns::limits,
    link_columns::vehicle_costs,
    link_columns::costs,
];

/// Its rows. The last may leave [`would_differ`] to be settled by solving.
pub(crate) const LINK_ROWS: &[fn(&mut LinkRows, &mut Context) -> Result<()>] =
    &[directions::both_directions, directions::sources_to_sinks];

/// A matrix of costs. [`corner_says_to`] follows, once its seats are known.
pub(crate) const MATRICES: &[fn(&mut Square, &Context) -> Result<()>] =
    &[matrices::missing_diagonal, matrices::blank_triangle];

pub(crate) fn apply(
    rules: &[ColumnRule],
    reading: &mut Reading,
    context: &mut Context,
) -> Result<()> {
    rules.iter().try_for_each(|rule| rule(reading, context))
}
