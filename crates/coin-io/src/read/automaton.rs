//! The table of an automaton.

use ahash::AHashMap;
use coin_repeated::{Automaton, Fraction, State};
use coin_table::error::{ReadError, Result, quoted, some_of};
use coin_table::names::standard_label;
use coin_table::{Cell, Mapping, Role, Schema, Source, Table};

const STATE: Role = Role::text("state");
const PASS: Role = Role::text("pass");
const OUTCOMES: [Role; 4] =
    [Role::text("both"), Role::text("only_it"), Role::text("only_other"), Role::text("neither")];
const AUTOMATON: Schema = Schema::new(
    &[STATE, PASS, OUTCOMES[0], OUTCOMES[1], OUTCOMES[2], OUTCOMES[3]],
    &[STATE, PASS],
    "state,pass,both,only_it,only_other,neither",
);

/// Reads a table `state,pass,both,only_it,only_other,neither`: a row for each state, with its name,
/// its chance of passing, and the next state after each outcome. The first row is the start.
///
/// # Errors
/// A column or a cell is missing, a state is listed twice or not at all, a chance is not from 0 to
/// 1, or there are more than 1,024 states.
///
/// ```
/// use coin_io::{Source, read_automaton};
///
/// let table = "state,pass,both,only_it,only_other,neither\n\
///              kind,1,kind,cross,kind,cross\n\
///              cross,1/3,kind,cross,kind,cross\n";
/// assert_eq!(read_automaton(Source::bytes("generous.csv", table))?.states().len(), 2);
/// # Ok::<(), coin_io::ReadError>(())
/// ```
pub fn read_automaton(source: Source<'_>) -> std::result::Result<Automaton, ReadError> {
    source.document(|document| read(Table::open(&document, &AUTOMATON, &Mapping::default(), None)?))
}

fn read(mut table: Table<'_>) -> Result<Automaton> {
    let column = |role| table.require(role);
    let (name, pass) = (column(STATE)?, column(PASS)?);
    let outcomes = OUTCOMES.into_iter().map(column).collect::<Result<Vec<_>>>()?;
    let (mut rows, mut row, mut index_of) = (Vec::new(), Vec::new(), AHashMap::new());
    while table.next(&mut row)? {
        let mut cells = [name, pass].into_iter().chain(outcomes.iter().copied());
        if let Some(column) = cells.find(|&column| row[column].text.is_empty()) {
            let cause = format!("{} is empty here", quoted(&table.heading(column).text));
            return Err(table.error(&row[column], cause, "fill in every cell of the row"));
        }
        if index_of.insert(standard_label(&row[name].text).into_owned(), rows.len()).is_some() {
            let cause = format!("the state {} is listed twice", quoted(&row[name].text));
            return Err(table.error(&row[name], cause, "give each state one row"));
        }
        rows.push(row.clone());
    }
    let find = |cell: &Cell| {
        index_of.get(&*standard_label(&cell.text)).copied().ok_or_else(|| {
            let known = some_of(rows.iter().map(|row| quoted(&row[name].text)));
            let cause = format!("there is no state {}", quoted(&cell.text));
            table.error(cell, cause, format!("give it a row, or use one of {known}"))
        })
    };
    let states = rows.iter().map(|row| {
        let mut next = [0; 4];
        for (next, &column) in next.iter_mut().zip(&outcomes) {
            *next = find(&row[column])?;
        }
        // No chance has thousands, so a comma can only be a decimal one.
        let chance = row[pass].text.replace(',', ".").parse::<Fraction>();
        chance
            .and_then(|chance| State::new(&*row[name].text, chance, next))
            .map_err(|error| ReadError::from(error).at(table.place(row[pass].offset)))
    });
    Ok(Automaton::new(states.collect::<Result<_>>()?)?)
}
