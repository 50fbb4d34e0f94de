//! Plans as a contest asks for them: a line `from to` for each move, with no header.

use coin_core::Transfer;
use coin_table::chars::trim;
use coin_table::error::{ReadError, Result, count};
use coin_table::number;
use coin_table::place::{Place, lines};

use super::claims::Line;
use super::names::Spelling;
use super::stored::StoredPlans;
use super::subject::Subject;

const FORM: &str = "write each line as from, to and perhaps an amount";

/// `None` unless the text starts with two seats, perhaps after a count of the lines.
pub(super) fn read(text: &str, subject: &Subject) -> Option<Result<StoredPlans>> {
    let find = subject.seats.finder(Spelling::Plain);
    let rows = lines(text).map(|(_, line)| cells(line));
    let mut rows = rows.filter(|cells| !cells.is_empty()).peekable();
    let stated = rows.next_if(|cells| matches!(cells[..], [only] if number::all_digits(only)));
    let is_move = |cells: &Vec<&str>| match cells[..] {
        [from, to] if from.eq_ignore_ascii_case("from") && to.eq_ignore_ascii_case("to") => false,
        [from, to] | [from, to, _] if cells.get(2).is_none_or(|it| number::is_number(it)) => {
            [from, to].iter().all(|it| number::all_digits(it)) || find(from, 0).is_ok()
        }
        _ => false,
    };
    if !subject.keys.is_any_one() || !rows.peek().map_or(stated.is_some(), is_move) {
        return None;
    }
    let at = |cell| move |error: ReadError| error.at(Place::of_part(text, cell));
    let read = || {
        let mut plans = StoredPlans::new(1);
        for cells in rows {
            let (from, to, amount) = match cells[..] {
                [from, to] => (from, to, 1),
                [from, to, amount] => (from, to, subject.read_amount(amount).map_err(at(amount))?),
                _ => return Err(at(cells[0])(ReadError::new("this line is no move", FORM))),
            };
            let (from, to) = (find(from, 0).map_err(at(from))?, find(to, 1).map_err(at(to))?);
            let transfer = Transfer::new(from, to, amount);
            plans.push(0, Line { transfer, unit_cost: None, cost: None });
        }
        let moves = plans.of(0).transfers().len();
        match stated.map(|cells| cells[0]).filter(|stated| stated.parse() != Ok(moves)) {
            None => Ok(plans),
            Some(stated) => {
                let cause =
                    format!("this number does not count the {} after it", count(moves, "line"));
                Err(at(stated)(ReadError::new(cause, "correct it, or leave it out")))
            }
        }
    };
    Some(read())
}

/// Names may have spaces where something else parts them.
fn cells(line: &str) -> Vec<&str> {
    let separator = ["->", "\t", ";", ","].into_iter().find(|&it| trim(line).contains(it));
    line.split(separator.unwrap_or(" ")).map(trim).filter(|cell| !cell.is_empty()).collect()
}
