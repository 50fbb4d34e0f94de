//! Which columns of the seats' table mean what, and which should perhaps mean something.

use coin_core::Distance;

use crate::read::document::Document;
use crate::read::error::{Result, flag, quoted, setting, some_of};
use crate::read::identifiers::is_identifier;
use crate::read::options::ReadOptions;
use crate::read::roles::{Columns, Kind, Role, same_header};
use crate::read::table::Table;

/// What a GBFS feed calls a station, and its available bikes: in versions 1 and 2, and in 3.
pub(in crate::read) const STATION: &str = "station_id";
const AVAILABLE: [&str; 2] = ["num_bikes_available", "num_vehicles_available"];

const LONGITUDES: [&str; 4] = ["longitude", "lng", "long", "lon"];
const LATITUDES: [&str; 2] = ["latitude", "lat"];

const DEMANDS: [&str; 7] =
    ["demand", "demands", "need", "needs", "needed", "required", "requirement"];

const PRODUCTS: [&str; 24] = [
    "sku",
    "sku id",
    "sku code",
    "product",
    "product id",
    "product code",
    "product name",
    "item",
    "item id",
    "item code",
    "item name",
    "item no",
    "article",
    "artikel",
    "produkt",
    "produit",
    "producto",
    "material",
    "commodity",
    "part number",
    "ean",
    "商品",
    "产品",
    "物料",
];

/// The column of available bikes, if this is the status of a GBFS feed.
fn available(table: &Table) -> Option<usize> {
    let named =
        |header: &str| (0..table.width()).find(|&column| table.heading(column).text == header);
    named(STATION).and(AVAILABLE.into_iter().find_map(named))
}

pub(in crate::read) fn is_feed(table: &Table) -> bool {
    available(table).is_some()
}

/// Gives the roles, with those that a feed, a join or a distance implies.
pub(super) fn open<'a>(
    document: &'a Document,
    options: &ReadOptions,
    key: Option<&str>,
) -> Result<Table<'a>> {
    let mut table = Table::open(document, Kind::Seats, options)?;
    let imply = |table: &mut Table, role, column: Option<usize>| {
        if let Some(column) = column.filter(|_| options.columns.is_unset(role)) {
            table.release(role);
            table.assign(role, column);
        }
    };
    let bikes = available(&table).filter(|_| table.records().is_regular());
    let key = key.or(bikes.map(|_| STATION)).map(|key| table.find(key)).transpose()?.flatten();
    imply(&mut table, Role::Name, key);
    if table.column(Role::Holding).is_none() {
        imply(&mut table, Role::Holding, bikes);
    }
    if options.distance == Some(Distance::Geo) {
        for (role, headers) in [(Role::Lon, &LONGITUDES[..]), (Role::Lat, &LATITUDES)] {
            let column = table.column(role).or(table.unused_called(headers));
            imply(&mut table, role, column);
        }
    }
    if let Some(by) = &options.by {
        let column =
            table.find(by)?.ok_or_else(|| table.no_column(by, &setting("by", "HEADER")))?;
        table.assign(Role::By, column);
    }
    Ok(table)
}

/// The column called `holding`; or else the only column of numbers that has no role, with a note.
pub(super) fn holding(table: &mut Table, columns: &Columns) -> Result<(usize, Option<String>)> {
    if table.column(Role::Holding).is_some() || columns.header(Role::Holding).is_none() {
        return Ok((table.require(Role::Holding, Kind::Seats)?, None));
    }
    let option = setting("column", "holding=HEADER");
    match table.spare_number_columns()?[..] {
        // Half a pair of coordinates is of no use, so `x` may be the holdings.
        [] => {
            if let Some(only) = table.column(Role::X).xor(table.column(Role::Y)) {
                table.assign(Role::Holding, only);
            }
        }
        [only] if table.width() > 1 && is_identifier(&table.heading(only).text) => {
            let heading = table.heading(only);
            let cause =
                format!("the only column of numbers, {}, looks like labels", quoted(&heading.text));
            return Err(table.error(
                heading,
                cause,
                format!("say which column is the holdings, with {option}"),
            ));
        }
        [only] => table.assign(Role::Holding, only),
        ref several => {
            let headers =
                some_of(several.iter().map(|&column| quoted(&table.heading(column).text)));
            let cause = format!("any of the columns {headers} could be the holdings");
            return Err(table
                .error(table.heading(several[0]), cause, format!("say which one is, with {option}"))
                .about_layout());
        }
    }
    let column = table.require(Role::Holding, Kind::Seats)?;
    let is_amount = |&other: &usize| !is_identifier(&table.heading(other).text);
    if let Some(other) = table.spare_quantity_columns()?.into_iter().find(is_amount) {
        table.warn(format!(
            "the column {} was not taken for the holdings, since its numbers have a unit; remove \
             the unit and add {} to use it, or else add {}",
            quoted(&table.heading(other).text),
            table.mapping(Role::Holding, other),
            table.mapping(Role::Holding, column),
        ));
    }
    Ok((
        column,
        Some(format!(
            "the column {} was taken for the holdings",
            quoted(&table.heading(column).text)
        )),
    ))
}

/// Warns of columns that would change the question, if they were used.
pub(super) fn warn(table: &Table, options: &ReadOptions, has_points: bool, is_joined: bool) {
    let has_degrees =
        table.unused_called(&LONGITUDES).and(table.unused_called(&LATITUDES)).is_some();
    let is_wanted =
        [Role::Lon, Role::Lat].iter().all(|&role| options.columns.header(role).is_some());
    if !is_joined && (has_points || has_degrees && is_wanted) {
        let kind = if table.column(Role::X).is_some() { "euclid" } else { "geo" };
        table.warn(format!(
            "the seats have coordinates, but were joined in a ring in the order of their rows; add \
             {} to cost moves by distance, or {} if the ring is meant",
            setting("distance", kind),
            setting("shape", "ring"),
        ));
    }
    warn_of_demands(table, options);
    warn_of_products(table, options, true);
}

fn warn_of_demands(table: &Table, options: &ReadOptions) {
    let goals = [Role::Target, Role::Share, Role::Min, Role::Max];
    let is_settled = options.is_goalless
        || options.target.is_some()
        || !options.columns.is_unset(Role::Target)
        || goals.iter().any(|&role| table.column(role).is_some());
    let is_demand = |&column: &usize| {
        let heading = &table.heading(column).text;
        heading.to_lowercase().starts_with("target")
            || DEMANDS.iter().any(|word| same_header(heading, word))
    };
    if is_settled || !table.unused().any(|column| is_demand(&column)) {
        return;
    }
    // A faulty row is refused when its turn comes.
    if let Some(column) = table.spare_quantity_columns().into_iter().flatten().find(is_demand) {
        table.warn(format!(
            "the column {} is unused, so the goal is an equal split; add {} to use it, or {} if \
             that is meant",
            quoted(&table.heading(column).text),
            table.mapping(Role::Target, column),
            setting("column", "target="),
        ));
    }
}

/// `may_name` says whether the column could be the names of the seats.
pub(in crate::read) fn warn_of_products(table: &Table, options: &ReadOptions, may_name: bool) {
    let Some(column) = table.unused_called(&PRODUCTS).filter(|_| table.column(Role::By).is_none())
    else {
        return;
    };
    if let Some(by) = &options.by {
        return table.warn(format!(
            "the column {} is unused, so each row serves every case; call it {} to keep them \
             apart, or remove it",
            quoted(&table.heading(column).text),
            quoted(by),
        ));
    }
    let naming = format!(", or {} if it names the seats", table.mapping(Role::Name, column));
    table.warn(format!(
        "the column {} is unused, so one product may stand in for another; add {} to keep them apart{}",
        quoted(&table.heading(column).text),
        setting("by", table.as_typed(column)),
        if may_name { &naming } else { "" },
    ));
}

pub(super) fn mend_for_repeats(table: &Table) -> String {
    let sum = format!("{} to add up their holdings", flag("sum"));
    let products = table.unused_called(&PRODUCTS).filter(|_| table.column(Role::By).is_none());
    match products.map(|column| setting("by", table.as_typed(column))) {
        Some(by) => format!("add {by} for a case for each of its values, or {sum}"),
        None => format!("give each seat one row and its own name, or use {sum}"),
    }
}

/// Notes on columns that are called like a price, but are one only when they are mapped.
pub(super) fn unmapped_prices<'t>(
    table: &'t Table,
    options: &'t ReadOptions,
) -> impl Iterator<Item = String> {
    let prices = [
        (Role::Handling, options.handling),
        (Role::Shortage, options.shortage),
        (Role::Excess, options.excess),
    ];
    let unset = prices
        .into_iter()
        .filter(|&(role, price)| price.is_none() && options.columns.is_unset(role));
    unset.filter_map(|(role, _)| {
        let option = table.mapping(role, table.unused_called(&[role.name()])?);
        Some(format!("if the column \"{role}\" holds prices, add {option}"))
    })
}
