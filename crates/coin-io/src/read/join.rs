//! More columns for the seats, from a second table.

use ahash::{HashMap, HashSet};

use super::directory::standard_spelling;
use super::document::{Document, Joined, Origin, Sheet, Side};
use super::error::{ReadError, Result, count, quoted, setting, some_of};
use super::options::ReadOptions;
use super::remarks::Remarks;
use super::roles::{Kind, Role, same_header};
use super::seats::{STATION, is_feed};
use super::table::{Cell, Row, Table, extras};
use super::totals::names_a_total;

/// The two tables as one.
pub(super) struct Join {
    pub(super) document: Document,
    /// The header of the column that they were matched on.
    pub(super) key: String,
    pub(super) remarks: Remarks,
}

/// Each table comes with the name of its file.
pub(super) fn join([left, right]: [(String, Document); 2], options: &ReadOptions) -> Result<Join> {
    let open = |name, document| {
        Table::without_roles(document, Kind::Seats, options).map_err(|error| error.in_file(name))
    };
    let mut tables = [open(&left.0, &left.1)?, open(&right.0, &right.1)?];
    let names = [&*left.0, &*right.0];
    let keys = Keys::of(&tables, names, options)?;
    let key = tables[0].heading(keys.name[0]).text.to_string();
    let [first, second] = tables.each_ref().map(|table| table.records().separator);
    let split = tables[0].width();
    let mut output = Output { sheet: Sheet::new(Origin::Frame), offsets: Vec::new(), rows: 0 };
    let lone = merge(&mut tables, names, &keys, &mut output)?;

    let mut remarks = Remarks::default();
    for ((name, table), lone) in names.iter().zip(&tables).zip(lone) {
        let mut own = table.remarks_on_rows();
        if !lone.is_empty() {
            let (stations, verb) =
                (count(lone.len(), "station"), if lone.len() == 1 { "was" } else { "were" });
            own.warnings.push(format!(
                "{stations} that only this file has {verb} left out: {}",
                some_of(lone)
            ));
        }
        remarks.add(name, own);
    }
    let side = |(name, document), separator| Side { name, document, separator };
    let sides = [side(left, first), side(right, second)];
    let mut sheet = output.sheet.finish();
    sheet.origin = Origin::Joined(Box::new(Joined { sides, split, offsets: output.offsets }));
    Ok(Join { document: Document::Sheet(sheet), key, remarks })
}

/// The columns to match on, in each table.
struct Keys {
    name: [usize; 2],
    /// Those of the cases, if both tables have them.
    case: Option<[usize; 2]>,
    has_cases: bool,
    is_feed: bool,
}

impl Keys {
    fn of(tables: &[Table; 2], names: [&str; 2], options: &ReadOptions) -> Result<Self> {
        let find = |side: usize, header: &str| {
            tables[side].find(header).map_err(|error| error.in_file(names[side]))
        };
        let in_both = |header: &str| {
            Ok::<_, ReadError>(find(0, header)?.zip(find(1, header)?).map(<[usize; 2]>::from))
        };
        let case = options.by.as_deref().map(in_both).transpose()?.flatten();
        let has_cases = options.by.is_some();
        if let Some(name) = in_both(STATION)?.filter(|_| tables.iter().any(is_feed)) {
            return Ok(Self { name, case, has_cases, is_feed: true });
        }
        let wanted = options.columns.header(Role::Name);
        let name = match wanted
            .map(|header| Ok::<_, ReadError>((find(0, header)?, header)))
            .transpose()?
        {
            Some((Some(own), header)) => {
                find(1, header)?.or(find(1, "name")?).map(|other| [own, other])
            }
            _ => None,
        };
        // Without a column called `name`, the one header that they share names the seats.
        let headers = |side: usize| {
            (0..tables[side].width())
                .map(move |column| (column, &*tables[side].heading(column).text))
        };
        let mut shared = headers(0).filter(|&(column, header)| {
            !header.is_empty() && case.is_none_or(|case| case[0] != column)
        });
        let mut next_shared = || {
            shared.find_map(|(own, header)| {
                headers(1)
                    .find(|(_, other)| same_header(header, other))
                    .map(|(other, _)| [own, other])
            })
        };
        let name = name.or_else(|| next_shared().filter(|_| next_shared().is_none()));
        name.map(|name| Self { name, case, has_cases, is_feed: false }).ok_or_else(|| {
            let mend = format!(
                "give it the same header in both, and use {}",
                setting("column", "name=HEADER")
            );
            ReadError::new(format!("no column names the seats both here and in {}", names[0]), mend)
                .in_file(names[1])
        })
    }

    fn of_row<'a>(&self, side: usize, row: &Row<'a>) -> [std::borrow::Cow<'a, str>; 2] {
        let case = self.case.map(|case| row[case[side]].text.clone());
        [row[self.name[side]].text.clone(), case.unwrap_or_default()]
            .map(|text| if text.is_ascii() { text } else { standard_spelling(&text).into() })
    }

    /// Whether a row has no name or is a total, which the reader of seats judges.
    fn is_no_seat(&self, side: usize, row: &Row) -> bool {
        let name = &row[self.name[side]].text;
        name.is_empty() || extras::is_total(row) || self.has_cases && names_a_total(name)
    }

    /// Whether the first table has this column of the second already.
    fn repeats(&self, column: usize) -> bool {
        column == self.name[1] || self.case.is_some_and(|case| case[1] == column)
    }
}

struct Output {
    sheet: Sheet,
    offsets: Vec<usize>,
    rows: usize,
}

impl Output {
    fn push(&mut self, left: &Row, right: &Row, keys: &Keys) -> Result<()> {
        let added = right.iter().enumerate().filter(|&(column, _)| !keys.repeats(column));
        for (column, cell) in left.iter().chain(added.map(|(_, cell)| cell)).enumerate() {
            self.sheet.push([self.rows, column], &cell.text, cell.kind)?;
            self.offsets.push(cell.offset);
        }
        self.rows += 1;
        Ok(())
    }
}

/// A row of the second table.
struct Match<'a> {
    cells: Vec<Cell<'a>>,
    /// Where another row has the same key.
    rival: Option<usize>,
    is_used: bool,
}

/// Gives the stations of a feed that only one table has.
fn merge(
    tables: &mut [Table; 2],
    names: [&str; 2],
    keys: &Keys,
    output: &mut Output,
) -> Result<[Vec<String>; 2]> {
    let [left, right] = tables;
    let (mut matches, mut index, mut row) = (Vec::<Match>::new(), HashMap::default(), Vec::new());
    while right.next(&mut row).map_err(|error| error.in_file(names[1]))? {
        let found = *index.entry(keys.of_row(1, &row)).or_insert(matches.len());
        match matches.get_mut(found) {
            Some(first) => first.rival = first.rival.or(Some(row[keys.name[1]].offset)),
            None => matches.push(Match { cells: row.clone(), rival: None, is_used: false }),
        }
    }
    output.push(left.header(), right.header(), keys)?;
    let blank: Vec<Cell> =
        right.header().iter().map(|cell| Cell { offset: cell.offset, ..Cell::default() }).collect();
    let (mut lone, mut row) = (Vec::new(), Vec::new());
    while left.next(&mut row).map_err(|error| error.in_file(names[0]))? {
        let name = &row[keys.name[0]];
        match index.get(&keys.of_row(0, &row)).map(|&found| &mut matches[found]) {
            Some(Match { cells, rival: Some(rival), .. }) => {
                let cause = format!(
                    "the seat {} is on {} already",
                    quoted(&name.text),
                    right.row_name(cells[0].offset)
                );
                return Err(ReadError::new(cause, "give each seat one row here")
                    .at(right.place(*rival))
                    .in_file(names[1]));
            }
            Some(found) => {
                found.is_used = true;
                output.push(&row, &found.cells, keys)?;
            }
            None if keys.is_no_seat(0, &row) => output.push(&row, &blank, keys)?,
            None if keys.is_feed => lone.push(quoted(&name.text)),
            None => {
                let cause = format!("the seat {} has no row in {}", quoted(&name.text), names[1]);
                return Err(left
                    .error(name, cause, "add it there, or spell it the same in both")
                    .in_file(names[0]));
            }
        }
    }
    if !keys.is_feed {
        warn_of_lost_rows(right, names[0], keys, &matches);
    }
    let unused = matches.iter().filter(|found| keys.is_feed && !found.is_used);
    Ok([lone, unused.map(|found| quoted(&found.cells[keys.name[1]].text)).collect()])
}

/// A seat that holds none of a product often has no row of stock, and would lose its demand.
fn warn_of_lost_rows(table: &Table, first_file: &str, keys: &Keys, matches: &[Match]) {
    let Some([_, column]) = keys.case else { return };
    let rows = |is_used| matches.iter().filter(move |found| found.is_used == is_used);
    let cases: HashSet<&str> = rows(true).map(|found| &*found.cells[column].text).collect();
    let mut lost = rows(false)
        .map(|found| &found.cells)
        .filter(|row| cases.contains(&*row[column].text) && !keys.is_no_seat(1, row));
    let Some(first) = lost.next() else { return };
    let others = match lost.count() {
        0 => String::new(),
        more => format!(", like {}", count(more, "other row")),
    };
    table.warn(format!(
        "{} has no row for {} in {first_file}, so {} was left out{others}; add a row there with a \
         holding of 0, or remove this one",
        quoted(&first[keys.name[1]].text),
        quoted(&first[column].text),
        table.row_name(first[0].offset),
    ));
}
