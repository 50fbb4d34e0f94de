//! Who owes whom, as what each must pay or receive.

use coin_core::Shape;
use coin_table::error::{Result, as_typed, quoted, setting};
use coin_table::totals::is_total;
use coin_table::{Cell, Derived, Document, Input, ReadError};

use crate::context::Context;
use crate::doubts::two_readings;
use crate::reading::Reading;
use crate::role::{AMOUNT, BY, DEBTS, FROM, HOLDING, NAME, TO};
use crate::spec::Target;
use crate::survey::{Kind, count_distinct};
use crate::vocabulary::CURRENCIES;

/// Makes two rows of each debt: the debtor holds the amount, and the creditor lacks it. The options
/// are set to add these up, and to bring everyone to 0.
pub(super) fn as_holdings(
    document: Document,
    file: &str,
    context: &mut Context,
) -> Result<Document> {
    let mut reading = Reading::open(&document, &DEBTS, None, true, context)?;
    if let ([only], false) =
        (&reading.spare_of(&[Kind::Numbers], |_| true)[..], reading.has(AMOUNT))
    {
        reading.infer(AMOUNT, *only);
    }
    check_currencies(&reading)?;
    let (by, table) = (reading.columns(BY), &mut reading.table);
    let [from, to, amount] = [table.require(FROM)?, table.require(TO)?, table.require(AMOUNT)?];
    let mut holdings = Derived::new(vec![0; by.len() + 2]);
    let heading =
        |text: &'static str, column| Cell { text: text.into(), ..table.heading(column).clone() };
    let own = [heading(NAME.name(), from), heading(HOLDING.name(), amount)];
    holdings.push(own.iter().chain(by.iter().map(|&column| table.heading(column))))?;
    let mut row = Vec::new();
    while table.next(&mut row)? {
        if is_total(&row) && [from, to].iter().any(|&end| row[end].text.is_empty()) {
            table.skip("a row of totals", &row);
        } else if row[from].text != row[to].text || row[from].text.is_empty() {
            let text = row[amount].text.trim_start_matches('+');
            let negated =
                text.strip_prefix(['-', '−']).map_or_else(|| format!("-{text}"), str::to_owned);
            let owed = Cell { text: negated.into(), ..row[amount] };
            for own in [[&row[from], &row[amount]], [&row[to], &owed]] {
                holdings.push(own.into_iter().chain(by.iter().map(|&column| &row[column])))?;
            }
        }
    }
    let separator = table.records().side(0).1;
    context.note(file, reading.into_notes(true));
    if !context.is_joined() {
        context.spec.shape = Some(Shape::Complete);
    }
    let spec = &mut context.spec;
    (spec.sum, spec.target) = (true, Some(Target::Given(vec![0.into()])));
    spec.conditions.clear();
    [FROM, TO, AMOUNT].into_iter().for_each(|role| spec.columns.unset(role));
    Ok(holdings.finish([Input { file: file.to_owned(), document, separator }]))
}

/// Euros must not be set against dollars.
fn check_currencies(reading: &Reading) -> std::result::Result<(), ReadError> {
    let columns = reading.spare_of(&[Kind::Text], |header| CURRENCIES.is_in(header));
    let Some(&column) = columns.first() else { return Ok(()) };
    if count_distinct(&reading.table, &[vec![column]]).1[0] < 2 {
        return Ok(());
    }
    let (header, first) =
        (reading.heading(column), reading.survey.sample(column).next().unwrap_or_default());
    let readings = [
        (reading.by_also(&[column]), "to settle each on its own"),
        (setting("where", format!("{}={}", as_typed(header), as_typed(first))), "to settle one"),
    ];
    Err(reading.at(
        column,
        two_readings(format!("the column {} has several values", quoted(header)), readings),
    ))
}
