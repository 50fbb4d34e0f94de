//! A table whose roles are being worked out, and the words in which options name its columns.

use coin_table::chars::same_header;
use coin_table::error::{ReadError, Result, as_typed, quoted, setting, some_of, visible};
use coin_table::{Document, Filter, Role, Schema, Table};

use crate::context::Context;
use crate::role::{self, BY, HOLDING, LINKS, NAME, ROOM};
use crate::spec::{Condition, Spec};
use crate::survey::{Kind, Survey};

#[derive(Debug)]
pub(crate) struct Reading<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) schema: &'static Schema,
    pub(crate) survey: Survey<'a>,
    /// Columns without a role that are known to change nothing, or that the user switched off.
    set_aside: Vec<usize>,
    /// The roles that a header neither names nor was given.
    inferred: Vec<Role>,
    pub(crate) notes: Vec<String>,
    /// Whether the holdings are the negatives of their cells.
    pub(crate) is_negated: bool,
}

impl<'a> Reading<'a> {
    /// Gives the roles that headers and options state, and applies the conditions on rows.
    ///
    /// `key` is the column of seats that a join matched on. Unless the table `is_whole`, it need not have
    /// every column that the options name.
    pub(crate) fn open(
        document: &'a Document,
        schema: &'static Schema,
        key: Option<usize>,
        is_whole: bool,
        context: &Context,
    ) -> Result<Self> {
        let Spec { columns, by, conditions, decimal, .. } = &context.spec;
        let (mut table, mut mapping) =
            (Table::without_roles(document, schema, columns, *decimal)?, columns.clone());
        for (role, header) in columns.iter().filter(|(_, header)| !is_whole && !header.is_empty()) {
            if position(&table, header).is_none() {
                mapping.unset(role);
            }
        }
        if let Some(key) = key.filter(|&key| {
            columns.given(NAME).is_none_or(|it| !it.is_empty() && position(&table, it) == Some(key))
        }) {
            table.assign(NAME, key);
        }
        table.assign_roles(&mapping)?;
        let cases = by.iter().map(|header| (header, "by", "HEADER"));
        let asked = cases.chain(conditions.iter().map(|it| (&it.header, "where", "HEADER=VALUE")));
        if let Some((header, option, value)) =
            asked.into_iter().find(|it| is_whole && position(&table, it.0).is_none())
        {
            return Err(table.no_column(header, &setting(option, value)));
        }
        let filters = filters(&table, conditions);
        Ok(Self::new(table, schema, filters, context))
    }

    pub(crate) fn of_links(document: &'a Document, context: &Context) -> Result<Self> {
        let table = Table::open(document, &LINKS, &context.spec.columns, context.spec.decimal)?;
        Ok(Self::new(table, &LINKS, Vec::new(), context))
    }

    fn new(
        mut table: Table<'a>,
        schema: &'static Schema,
        filters: Vec<Filter>,
        context: &Context,
    ) -> Self {
        let Spec { columns, by, .. } = &context.spec;
        for header in by {
            position(&table, header).into_iter().for_each(|column| table.assign(BY, column));
        }
        let off = columns.iter().filter(|(_, header)| header.is_empty());
        let mut set_aside: Vec<usize> =
            off.filter_map(|(role, _)| position(&table, role.name())).collect();
        for filter in filters {
            set_aside.extend(filter.keeps_equal.then_some(filter.column));
            table.filter(filter);
        }
        let is_header = |text: &str| table.header().iter().any(|cell| cell.text == text);
        let is_negated =
            columns.given(HOLDING).is_some_and(|it| it.starts_with('-') && !is_header(it));
        let (inferred, notes) = Default::default();
        Self { survey: Survey::of(&table), table, schema, set_aside, inferred, notes, is_negated }
    }

    pub(crate) fn heading(&self, column: usize) -> &str {
        &self.table.heading(column).text
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.table.column(role).is_some()
    }

    /// Every column that has this role.
    pub(crate) fn columns(&self, role: Role) -> Vec<usize> {
        let roles = self.table.roles().iter();
        roles.filter_map(|&(other, column)| (other == role).then_some(column)).collect()
    }

    /// The columns that have no role, and might matter.
    pub(crate) fn spare(&self) -> impl Iterator<Item = usize> {
        self.table.unused().filter(|column| !self.set_aside.contains(column))
    }

    /// Those that hold one of these kinds of cell, and whose header passes a test.
    pub(crate) fn spare_of(&self, kinds: &[Kind], test: impl Fn(&str) -> bool) -> Vec<usize> {
        let fits = |&column: &usize| {
            kinds.contains(&self.survey.kind(column)) && test(self.heading(column))
        };
        self.spare().filter(fits).collect()
    }

    /// Takes a role away, and knows that its column changes nothing.
    pub(crate) fn set_aside(&mut self, role: Role) {
        self.set_aside.extend(self.table.column(role));
        self.table.release(role);
    }

    /// Gives a role that the header does not name. One note lists them all.
    pub(crate) fn infer(&mut self, role: Role, column: usize) {
        self.table.assign(role, column);
        self.inferred.push(role);
    }

    pub(crate) fn is_inferred(&self, role: Role) -> bool {
        self.inferred.contains(&role)
    }

    /// The option that would give this column a role.
    pub(crate) fn mapping(&self, role: Role, column: usize) -> String {
        setting("column", format!("{role}={}", as_typed(self.heading(column))))
    }

    /// The option that would leave out the rows with this text in this column.
    pub(crate) fn leaving_out(&self, column: usize, text: &str) -> String {
        setting("where", format!("{}!={}", as_typed(self.heading(column)), as_typed(text)))
    }

    /// The options that would make cases of the present columns and of `more`. Stating one ends
    /// the inference of any other, so all are named.
    pub(crate) fn by_also(&self, more: &[usize]) -> String {
        let columns = self.columns(BY).into_iter().chain(more.iter().copied());
        let options = columns.map(|column| setting("by", as_typed(self.heading(column))));
        options.collect::<Vec<_>>().join(" ")
    }

    /// Puts an error at the header of a column.
    pub(crate) fn at(&self, column: usize, error: ReadError) -> ReadError {
        error.at(self.table.place(self.table.heading(column).offset))
    }

    /// The roles in use, as in `name, holding=bikes`.
    pub(crate) fn describe(&self) -> String {
        let mut roles = self.table.roles().to_vec();
        roles.retain(|&(role, _)| role != ROOM);
        roles.sort_by_key(|&(role, _)| {
            role::all().position(|other| other == role).unwrap_or(usize::MAX)
        });
        let describe = |&(role, column): &(Role, usize)| match self.heading(column) {
            heading if same_header(heading, role.name()) => role.to_string(),
            heading => format!("{role}={}", visible(heading)),
        };
        roles.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// What was skipped, inferred and left unused. `lists_unused` is for tables that people choose
    /// the columns of.
    pub(crate) fn into_notes(self, lists_unused: bool) -> Vec<String> {
        let mut notes = self.table.notes();
        let inferred = self.table.roles().iter().filter(|&&(role, _)| self.is_inferred(role));
        let inferred =
            inferred.map(|&(role, column)| format!("{} as {role}", quoted(self.heading(column))));
        notes.extend(
            Some(some_of(inferred)).filter(|it| !it.is_empty()).map(|it| format!("read {it}")),
        );
        notes.extend(self.notes.iter().cloned());
        notes.extend(unused_note(&self.table).filter(|_| lists_unused));
        notes
    }
}

/// Names the columns of a table that have no role, if there are any.
pub fn unused_note(table: &Table) -> Option<String> {
    let headings = table.unused().map(|column| &*table.heading(column).text);
    let unused: Vec<String> = headings.filter(|text| !text.is_empty()).map(quoted).collect();
    let noun = if unused.len() == 1 { "column" } else { "columns" };
    (!unused.is_empty()).then(|| format!("unused {noun} {}", some_of(unused)))
}

/// The option that says that no column has a role.
pub(crate) fn switching_off(role: Role) -> String {
    setting("column", format!("{role}="))
}

/// The first column with this header: spelled exactly, or else in any case and spacing.
pub(crate) fn position(table: &Table, header: &str) -> Option<usize> {
    let find = |same: fn(&str, &str) -> bool| {
        table.header().iter().position(|cell| same(&cell.text, header))
    };
    find(|one, other| one == other).or_else(|| find(same_header))
}

/// The conditions whose column the table has.
pub(crate) fn filters(table: &Table, conditions: &[Condition]) -> Vec<Filter> {
    let filter = |Condition { header, value, is_equal }: &Condition| {
        Some(Filter {
            column: position(table, header)?,
            text: value.clone(),
            keeps_equal: *is_equal,
        })
    };
    conditions.iter().filter_map(filter).collect()
}
