//! Options that make no sense together, whatever the input holds.

use coin_core::{Decimal, Shape};
use coin_table::error::{ReadError, Result, flag, setting};
use coin_table::limits::DECIMALS;

use super::choices::{Choice, Layout};
use super::options::{Spec, first_given};
use crate::role::{self, AMOUNT, DEMAND, EXCESS, HANDLING, RATE, SHORTAGE, SUPPLY};

const MOST_PLACES: u32 = 18;

/// Which tables come with the seats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Files {
    /// A table of links.
    pub links: bool,
    /// A matrix of costs.
    pub matrix: bool,
    /// One or more tables to join.
    pub join: bool,
    /// The seats are a table of supplies and one of demands.
    pub demand: bool,
}

fn ensure(holds: bool, error: impl FnOnce() -> (String, String)) -> Result<()> {
    if holds {
        return Ok(());
    }
    let (cause, fix) = error();
    Err(ReadError::new(cause, fix))
}

/// Refuses `option`, if it is given without what it needs.
fn needs(option: Option<&str>, is_met: bool, what: &str, fix: String) -> Result<()> {
    let name = option.unwrap_or_default();
    ensure(option.is_none() || is_met, || (format!("{} needs {what}", flag(name)), fix))
}

/// Refuses two options that say the same thing.
fn one_of(options: impl IntoIterator<Item = Option<String>>, what: &str) -> Result<()> {
    let given: Vec<String> = options.into_iter().flatten().collect();
    ensure(given.len() < 2, || {
        (format!("{} and {} both {what}", given[0], given[1]), "keep one of them".into())
    })
}

impl Spec {
    /// Checks that the options fit one another, and the tables that are given.
    ///
    /// # Errors
    /// At the first that does not. The message says why.
    pub fn validate(&self, files: Files) -> Result<()> {
        self.validate_numbers()?;
        self.validate_layout(files)?;
        self.validate_links(files)?;
        self.validate_goal(files)
    }

    /// The first option that only a table of seats can serve.
    pub fn needing_a_table(&self, has_join: bool) -> Option<String> {
        let mapped = self.columns.first_mapped(&role::SEATS);
        let others = [
            ("by", !self.by.is_empty()),
            ("sum", self.sum),
            ("where", !self.conditions.is_empty()),
            ("join", has_join),
            ("distance", self.distance.is_some()),
            ("cover", self.cover.is_some()),
        ];
        let mapped = mapped.map(|role| setting("column", format!("{role}=")));
        mapped.or_else(|| first_given(others).map(flag))
    }

    fn validate_numbers(&self) -> Result<()> {
        let singles = [
            ("step", self.step),
            ("handling", self.handling),
            ("cover", self.cover),
            ("shortage", self.shortage),
            ("excess", self.excess),
            ("fixed", self.fixed),
            ("fixed-rate", self.fixed_rate),
            ("load", self.load),
            ("pack", self.pack),
            ("min-shipment", self.min_shipment),
            ("max-moved", self.max_moved),
        ];
        let refuse = |name, number: Decimal, predicate: &str, fix: &str| {
            Err(ReadError::new(format!("{number} {predicate}"), fix).in_file(&flag(name)))
        };
        let singles = singles.into_iter().filter_map(|(name, number)| Some((name, number?)));
        let costs = [("cost", &self.cost), ("cost-back", &self.cost_back)].into_iter();
        let costs = costs
            .flat_map(|(name, list)| list.iter().flat_map(|it| &it.0).map(move |&it| (name, it)));
        for (name, number) in singles.chain(costs) {
            if number < Decimal::default() {
                return refuse(name, number, "is negative", "use 0 or more");
            } else if number == Decimal::default() && matches!(name, "step" | "load" | "pack") {
                return refuse(name, number, "is too little", "use more than 0");
            } else if number > i64::MAX.into() {
                return refuse(name, number, "is too large for 64 bits", "use a larger unit");
            } else if number.places() > DECIMALS && !name.starts_with("cost") {
                return refuse(name, number, "has too many decimal places", "round it to nine");
            }
        }
        ensure(self.round.is_none_or(|places| places <= MOST_PLACES), || {
            let cause = format!("{} asks for too many decimal places", flag("round"));
            (cause, format!("use a whole number from 0 to {MOST_PLACES}"))
        })
    }

    fn validate_layout(&self, files: Files) -> Result<()> {
        let layout = self.layout;
        let add = |layout: Layout| format!("add {}", setting("layout", layout.word()));
        ensure(layout != Some(Layout::Each), || {
            let cause = format!("{} is for the heaps of a game", setting("layout", "each"));
            (cause, format!("use {}", setting("layout", "counted")))
        })?;
        let is_counted = layout.and_then(Layout::numbers_per_seat).is_some();
        let ends = [("until-zero", self.until_zero), ("case-count", self.case_count)];
        needs(first_given(ends), is_counted, "a counted layout", add(Layout::Counted))?;
        one_of(ends.map(|(name, is_on)| is_on.then(|| flag(name))), "say where the cases end")?;
        let is_assignment = layout == Some(Layout::Assignment);
        let maximize = self.maximize.then_some("maximize");
        needs(maximize, is_assignment, "an assignment", add(Layout::Assignment))?;
        let is_grid = self.shape == Some(Shape::Grid);
        ensure(!is_grid || layout.is_none_or(|layout| layout == Layout::List), || {
            ("a grid is a row of numbers to a line".into(), format!("leave out {}", flag("layout")))
        })?;
        if let Some(option) = self.needing_a_table(files.join) {
            ensure(!is_grid && layout.is_none_or(Layout::has_columns), || {
                let fix = "leave it out, or give a table with a header";
                (format!("{option} needs a table of seats"), fix.into())
            })?;
        }
        let mapped = |role| self.columns.is_mapped(role).then_some("column");
        needs(
            mapped(AMOUNT),
            layout == Some(Layout::Debts),
            "a table of debts here",
            add(Layout::Debts),
        )?;
        let sides = format!("give {} and {}", flag("supply"), flag("demand"));
        needs(mapped(SUPPLY).or(mapped(DEMAND)), files.demand, "two tables for that role", sides)?;
        let for_one_table = [
            ("join", files.join),
            ("layout", layout.is_some_and(|layout| layout != Layout::Table)),
            ("shape", self.shape.is_some_and(|shape| shape != Shape::Complete)),
            ("two-way", self.two_way),
            ("cost-back", self.cost_back.is_some()),
        ];
        let fix = format!("leave it out, or give the seats with {}", flag("input"));
        needs(first_given(for_one_table), !files.demand, "one table of seats", fix)?;
        let unmatched = self.unmatched.map(|_| "unmatched");
        needs(unmatched, files.join, "a second table", format!("add {}", setting("join", "FILE")))
    }

    fn validate_links(&self, files: Files) -> Result<()> {
        let is_own = |layout: &Layout| layout.is_matrix() || *layout == Layout::LevelOrder;
        let ways = [
            files.links.then(|| flag("links")),
            self.shape.map(|_| flag("shape")),
            files.matrix.then(|| flag("matrix")),
            self.distance.map(|_| flag("distance")),
            self.layout.filter(is_own).map(|layout| format!("the {} layout", layout.word())),
        ];
        one_of(ways, "say which seats are joined")?;
        ensure(self.shape.is_none_or(|shape| !shape.word().is_empty()), || {
            let fix = format!("use {}, {} or {}", flag("links"), flag("matrix"), flag("distance"));
            ("that shape needs its costs".into(), fix)
        })?;
        let is_debts = self.layout == Some(Layout::Debts);
        let link_role = self.columns.first_mapped(&role::LINKS).map(|_| "column");
        let add_links = format!("add {}", setting("links", "FILE"));
        needs(link_role, files.links || is_debts, "a table of links for that role", add_links)?;
        let add_matrix = format!("add {}", setting("matrix", "FILE"));
        needs(self.matrix_rows.map(|_| "matrix-rows"), files.matrix, "a matrix", add_matrix)?;

        let [one_way, two_way, cost_back] = ["one-way", "two-way", "cost-back"].map(flag);
        let one_way = self.one_way.then_some(one_way);
        one_of([one_way.clone(), self.two_way.then(|| two_way.clone())], "give the directions")?;
        let back = self.cost_back.as_ref().map(|_| cost_back.clone());
        one_of([one_way, back], "say what holds against the direction of a link")?;
        let is_all_joined = self.shape == Some(Shape::Complete) || self.distance.is_some();
        ensure(!(self.one_way && is_all_joined), || {
            let cause = format!(
                "every seat is joined to every other, in no direction for {}",
                flag("one-way")
            );
            (cause, format!("give the links with {}, or a {}", flag("links"), flag("shape")))
        })?;
        let is_matrix = self.layout.is_some_and(Layout::is_matrix);
        ensure(!(self.two_way && is_matrix), || {
            ("the columns of this layout never send".into(), format!("leave out {two_way}"))
        })?;
        let has_pairs = files.matrix || self.distance.is_some() || is_matrix;
        ensure(!has_pairs || self.cost_back.is_none(), || {
            let cause = "a distance or a matrix prices both directions itself";
            (cause.into(), format!("leave out {cost_back}, or give a {}", flag("shape")))
        })?;
        ensure(!has_pairs || self.cost.is_none() || self.cost_rate().is_some(), || {
            let cause = format!(
                "with a distance or a matrix, {} is the cost of one unit of it",
                flag("cost")
            );
            (cause, format!("give one number, with a decimal point, or a {}", flag("shape")))
        })
    }

    fn validate_goal(&self, files: Files) -> Result<()> {
        for (role, price) in
            [(HANDLING, self.handling), (SHORTAGE, self.shortage), (EXCESS, self.excess)]
        {
            let column = self.columns.is_mapped(role).then(|| format!("the {role} column"));
            one_of([price.map(|_| flag(role.name())), column], "give that price")?;
        }
        let add_cover = format!("add {}", setting("cover", "DAYS"));
        let rate = self.columns.is_mapped(RATE).then_some("column");
        needs(rate, self.cover.is_some(), "days to make a target of a rate", add_cover)?;
        let has_demands = files.demand || self.layout == Some(Layout::Tableau);
        let targets = [
            self.target.as_ref().map(|_| flag("target")),
            self.cover.map(|_| flag("cover")),
            has_demands.then(|| "the demands".into()),
            (self.layout == Some(Layout::Debts)).then(|| "the debts".into()),
        ];
        one_of(targets, "say where the seats must end")?;
        let not_for_assignments = [
            ("target", self.target.is_some()),
            ("goal", self.goal.is_some()),
            ("shortage", self.shortage.is_some()),
            ("excess", self.excess.is_some()),
            ("handling", self.handling.is_some()),
            ("step", self.step.is_some()),
        ];
        let option = first_given(not_for_assignments).or(self.lane_option());
        let fix = format!(
            "leave it out, or give supplies and demands, as {} does",
            setting("layout", "tableau")
        );
        needs(
            option,
            self.layout != Some(Layout::Assignment),
            "amounts, which an assignment lacks",
            fix,
        )
    }
}
