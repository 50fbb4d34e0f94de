//! The columns that tell seats, products and dates apart.

use coin_table::chars::same_header;
use coin_table::error::{Result, flag, quoted, setting, some_of};
use coin_table::number;

use super::geography::holds_positions;
use super::refusal::two_readings;
use crate::context::Context;
use crate::reading::{Reading, position, switching_off};
use crate::role::{
    BY, CAPACITY, DATE, FROM, LABEL, LAT, LON, MAX, MIN, NAME, PRODUCT, SHARE, TARGET, TO, X, Y,
};
use crate::spec::Layout;
use crate::survey::Kind::{self, Dates, Identifiers, Text};
use crate::survey::count_distinct;
use crate::vocabulary::{self, CURRENCIES, KINDS, LOTS, MEASURES, PLACES, PRODUCTS, REMARKS};

/// R writes row numbers without a header, and an empty last column then looks like a stray separator.
pub(super) fn unheaded_row_numbers(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let table = &reading.table;
    let is_settled = context.spec.columns.first_mapped(reading.schema).is_some();
    // With row numbers the last column would be empty throughout, which one in use is not.
    if !table.may_have_row_names() || is_settled || !table.is_unused(table.width() - 1) {
        return Ok(());
    }
    let role = reading.schema.required[0];
    let cause = format!(
        "every row ends in a separator, and the column {} counts 1, 2, 3",
        quoted(reading.heading(0))
    );
    let keep = (
        reading.mapping(role, table.column(role).unwrap_or(0)),
        "if the headers stand over their cells",
    );
    Err(reading.at(0, two_readings(cause, [keep]).or_fix("give the row numbers a header")))
}

/// `Target (pcs)` and `target_qty` are the target, and `Target %` is a share.
pub(super) fn units_in_headers(reading: &mut Reading, context: &mut Context) -> Result<()> {
    for &role in reading.schema.roles {
        let is_role = |header: &str| match vocabulary::words(header) {
            words if header.contains('%') => {
                role == SHARE && (words == [TARGET.name()] || words == [SHARE.name()])
            }
            _ if [TARGET, MIN, MAX, CAPACITY].contains(&role) => {
                vocabulary::is_amount_of(header, role.name())
            }
            _ => same_header(vocabulary::without_unit(header), role.name()),
        };
        if let ([column], false, true) = (
            &reading.spare_of(&[Kind::Numbers, Kind::Quantities], is_role)[..],
            reading.has(role),
            context.spec.columns.is_unset(role),
        ) {
            reading.infer(role, *column);
        }
    }
    Ok(())
}

/// Two columns that name the same people are the ends of something, and no seats.
pub(super) fn who_owes_whom(reading: &mut Reading, context: &mut Context) -> Result<()> {
    if context.spec.layout.is_some_and(Layout::has_columns) {
        return Ok(());
    }
    let ends = |headers: [&str; 2]| {
        position(&reading.table, headers[0]).zip(position(&reading.table, headers[1]))
    };
    let texts = if reading.has(NAME) { Vec::new() } else { name_candidates(reading, &[Text]) };
    let share_values = |&(one, other): &(usize, usize)| {
        let [own, others] = [one, other].map(|column| reading.survey.sample(column));
        !own.clone().eq(others.clone())
            && own.clone().any(|value| others.clone().any(|it| it == value))
            && own.zip(others).all(|(one, other)| one != other)
    };
    let neighbours = texts.windows(2).take(20).map(|pair| (pair[0], pair[1])).find(share_values);
    let Some((from, to)) = ends(["from", "to"]).or(ends(["debtor", "creditor"])).or(neighbours)
    else {
        return Ok(());
    };
    let mut debts = setting("layout", "debts");
    if neighbours == Some((from, to)) && ends(["from", "to"]).is_none() {
        debts += &format!(" {} {}", reading.mapping(FROM, from), reading.mapping(TO, to));
    }
    let [one, other] = [from, to].map(|column| quoted(reading.heading(column)));
    let when = format!("if {one} owes {other}");
    let readings = [(debts, &*when), (setting("layout", "table"), "if each row is a seat")];
    let error = two_readings(format!("each row has two ends, {one} and {other}"), readings);
    Err(reading
        .at(from, error.or_fix(&format!("give it as {} beside the holdings", flag("links")))))
}

fn name_candidates(reading: &Reading, kinds: &[Kind]) -> Vec<usize> {
    let mut columns = reading
        .spare_of(kinds, |header| ![PRODUCTS, REMARKS, KINDS].iter().any(|it| it.is_in(header)));
    columns.retain(|&column| {
        !(holds_positions(reading, column) || column == 0 && reading.table.has_row_names())
    });
    columns.truncate(20);
    columns
}

/// The columns that may tell products apart.
pub(super) fn product_columns(reading: &Reading, context: &Context) -> Vec<usize> {
    match context.spec.columns.given(PRODUCT) {
        Some("") => Vec::new(),
        Some(header) => position(&reading.table, header)
            .into_iter()
            .filter(|&it| reading.table.is_unused(it))
            .collect(),
        None => reading
            .spare_of(&[Text, Identifiers, Kind::Quantities], |header| PRODUCTS.names(header)),
    }
}

/// The seats are named by a column such as `store`, or else by one of text that tells them apart.
pub(super) fn names_by_other_headers(reading: &mut Reading, context: &mut Context) -> Result<()> {
    // A header that was given for the supplies need not be that of the demands.
    let is_open = context.spec.columns.is_unset(NAME)
        || context.files.demand && context.spec.columns.is_mapped(NAME);
    if reading.has(NAME) || !is_open {
        return Ok(());
    }
    let may_repeat =
        reading.has(BY) || context.spec.sum || !product_columns(reading, context).is_empty();
    let mut columns = name_candidates(reading, &[Text, Identifiers]);
    let is_place = |column| PLACES.names(reading.heading(column));
    let is_text = |column| reading.survey.kind(column) == Text;
    columns.retain(|&column| is_text(column) || is_place(column) || context.files.demand);
    // Lots differ in every row, so they would beat the column that says where they are.
    if columns.iter().any(|&column| !LOTS.is_in(reading.heading(column))) {
        columns.retain(|&column| !LOTS.is_in(reading.heading(column)));
    }
    let mut sets: Vec<Vec<usize>> = columns.iter().map(|&column| vec![column]).collect();
    if sets.is_empty() {
        return Ok(());
    }
    let position: Vec<usize> =
        [LON, LAT, X, Y].into_iter().filter_map(|role| reading.table.column(role)).collect();
    if !position.is_empty() {
        sets.extend(columns.iter().map(|&column| [&position[..], &[column]].concat()));
        sets.push(position);
    }
    let (rows, distinct) = count_distinct(&reading.table, &sets);
    // A value that goes with one position, and the position with it, names a place in any language.
    let is_place = |column| {
        let at = columns.iter().position(|&other| other == column).unwrap_or_default();
        let counts = [Some(&distinct[at]), distinct.get(columns.len() + at), distinct.last()];
        is_place(column) || (2..rows).contains(&distinct[at]) && counts == [counts[0]; 3]
    };
    // Numbers up to that of the rows could be confused with the seats' own numbers.
    let are_positions = |column| {
        let is_position = |cell| number::whole(cell).is_ok_and(|seat: usize| seat <= rows);
        reading.survey.sample(column).all(is_position) && !context.files.demand
    };
    let fits = |&(column, distinct): &(usize, usize)| match is_place(column) {
        true => may_repeat || distinct < rows || !are_positions(column),
        false => distinct == rows || columns.len() == 1 && (may_repeat || 2 * distinct > rows),
    };
    let candidates = columns.iter().copied().zip(distinct.iter().copied()).filter(fits);
    let best = candidates.rev().max_by_key(|&(column, distinct)| {
        (is_place(column) && (may_repeat || distinct == rows), distinct, is_text(column))
    });
    best.into_iter().for_each(|(column, _)| reading.infer(NAME, column));
    Ok(())
}

/// Rows that only several columns together tell apart are seldom a seat each.
pub(super) fn several_keys(reading: &mut Reading, context: &mut Context) -> Result<()> {
    if reading.has(NAME) || reading.has(BY) || !context.spec.columns.is_unset(NAME) {
        return Ok(());
    }
    let mut columns = reading.spare_of(&[Text, Identifiers, Dates], |it| !REMARKS.is_in(it));
    columns.retain(|&it| !(holds_positions(reading, it) || reading.heading(it).is_empty()));
    columns.truncate(20);
    if columns.len() < 2 {
        return Ok(());
    }
    let sets: Vec<_> = columns.iter().map(|&it| vec![it]).chain([columns.clone()]).collect();
    let (rows, distinct) = count_distinct(&reading.table, &sets);
    let (&together, each) = distinct.split_last().unwrap_or((&0, &[]));
    let varying = columns.iter().zip(each).filter(|&(_, &values)| values > 1);
    let keys: Vec<usize> = varying.map(|(&column, _)| column).collect();
    if together < rows || each.contains(&rows) || keys.len() < 2 {
        return Ok(());
    }
    let names = keys.iter().copied().filter(|&it| reading.survey.kind(it) != Dates).take(2);
    let whens =
        names.map(|name| (name, format!("if {} names the seats", quoted(reading.heading(name)))));
    let whens: Vec<_> = whens.collect();
    let readings = whens.iter().map(|(name, when)| {
        let cases: Vec<usize> = keys.iter().copied().filter(|key| key != name).collect();
        (format!("{} {}", reading.mapping(NAME, *name), reading.by_also(&cases)), &**when)
    });
    let readings = readings.chain([(switching_off(NAME), "if each row is a seat")]);
    let headings = some_of(keys.iter().map(|&column| quoted(reading.heading(column))));
    let cause = format!("only {headings} together tell the rows apart");
    Err(reading.at(keys[0], two_readings(cause, readings)))
}

/// Where seats repeat and a column of products tells their rows apart, each product is a case.
pub(super) fn products_as_cases(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let products = product_columns(reading, context);
    let is_open = context.spec.by.is_empty() && !context.spec.sum && !products.is_empty();
    let Some(name) = reading.table.column(NAME).filter(|_| is_open) else { return Ok(()) };
    let pairs = products.iter().map(|&product| vec![name, product]);
    let singles = products.iter().map(|&product| vec![product]);
    let sets: Vec<_> = pairs.chain(singles).chain([vec![name]]).collect();
    let (_, distinct) = count_distinct(&reading.table, &sets);
    let finest =
        (0..products.len()).rev().max_by_key(|&at| (distinct[at], distinct[products.len() + at]));
    if let Some(at) = finest.filter(|&at| distinct[at] > distinct[sets.len() - 1]) {
        context.spec.by.push(reading.heading(products[at]).to_owned());
        reading.table.assign(BY, products[at]);
    }
    Ok(())
}

/// A column of products that varies within a case would let hats fill a need for boots.
pub(super) fn products_standing_in(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let (by, name) = (reading.columns(BY), reading.table.column(NAME));
    if context.stated_by == 0 && !by.is_empty() {
        reading.notes.push(format!(
            "the seats repeat, so each {} is a case",
            quoted(reading.heading(by[0]))
        ));
    }
    for product in product_columns(reading, context) {
        let with = |more: &[usize]| [&by, more].concat();
        let sets = [
            by.clone(),
            with(&[product]),
            with(&Vec::from_iter(name.into_iter().chain([product]))),
        ];
        let (rows, distinct) = count_distinct(&reading.table, &sets);
        // Where each seat has one row for a product, adding up rows can only mean pooling products.
        let is_pooled = context.spec.sum && distinct[2] == rows;
        if distinct[1] <= distinct[0] || is_pooled {
            continue;
        }
        let mut readings = vec![(reading.by_also(&[product]), "to keep them apart")];
        readings.push(match (name, context.spec.sum || distinct[2] < rows) {
            (None, _) => (reading.mapping(NAME, product), "if it names the seats"),
            (_, false) => (format!("{} {}", reading.by_also(&[]), flag("sum")), "to pool them"),
            (_, true) => (switching_off(PRODUCT), "to pool them"),
        });
        if name.is_none() && product == 0 && reading.spare_of(&[Kind::Numbers], |_| true).len() > 1
        {
            readings[0] = (setting("layout", "wide"), "if each other column is a seat");
        }
        let cause = format!(
            "the column {} is unused, so one product could stand in for another",
            quoted(reading.heading(product))
        );
        return Err(reading.at(product, two_readings(cause, readings)));
    }
    Ok(())
}

/// Kilograms do not add up with grams, nor dollars with euros.
pub(super) fn mixed_measures(reading: &mut Reading, context: &mut Context) -> Result<()> {
    if !reading.has(NAME) || !context.spec.columns.is_unset(PRODUCT) {
        return Ok(());
    }
    let by = reading.columns(BY);
    for column in reading.spare_of(&[Text], |it| MEASURES.names(it) || CURRENCIES.names(it)) {
        let (_, distinct) =
            count_distinct(&reading.table, &[by.clone(), [&by[..], &[column]].concat()]);
        if distinct[1] > distinct[0] {
            let readings = [
                (reading.by_also(&[column]), "to keep them apart"),
                (switching_off(PRODUCT), "if all count alike"),
            ];
            let cause = format!("the amounts differ in their {}", quoted(reading.heading(column)));
            return Err(reading.at(column, two_readings(cause, readings).or_fix("convert them")));
        }
    }
    Ok(())
}

/// Where an identifier tells the seats apart, a column `name` is what people call them.
pub(super) fn labels(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let names = reading.spare_of(&[Text], |header| same_header(header, NAME.name()));
    let is_open = !reading.has(LABEL) && context.spec.columns.is_unset(LABEL);
    if let Some((key, &label)) = reading.table.column(NAME).zip(names.first()).filter(|_| is_open) {
        let (_, distinct) =
            count_distinct(&reading.table, &[vec![key], vec![key, label], vec![label]]);
        if distinct[1] <= distinct[0] && distinct[2] > 1 {
            reading.table.assign(LABEL, label);
        }
    }
    Ok(())
}

/// Finds the column of dates that rows must agree in to be added up.
pub(super) fn dates_of_sums(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let column =
        match context.spec.columns.given(DATE) {
            _ if !context.spec.sum => None,
            Some("") => None,
            Some(header) => Some(position(&reading.table, header).ok_or_else(|| {
                reading.table.no_column(header, &setting("column", "date=HEADER"))
            })?),
            None => reading.spare_of(&[Dates], |header| !LOTS.is_in(header)).first().copied(),
        };
    column.into_iter().for_each(|column| reading.table.assign(DATE, column));
    Ok(())
}
