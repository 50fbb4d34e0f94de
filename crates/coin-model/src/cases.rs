//! The cases of an input, built one at a time.

use std::sync::Arc;

use coin_core::{
    Decimal, Distance, Error, ErrorKind, Instance, Message, Names, Problem, Topology, Words,
};
use coin_table::error::{ReadError, Result, quoted};

use crate::case::{Case, Origin, Part};
use crate::context::Context;
use crate::details::Details;
use crate::groups::{Buckets, Groups, title};
use crate::role::{MIN_SHIPMENT, PACK};
use crate::seats::{Partition, Seats};
use crate::spec::Target;
use crate::step::Step;
use crate::template::{CaseRows, Template};
use crate::wiring::Wiring;
use crate::{doubts, problem};

/// What a cheapest plan comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeastCost {
    /// The coins that it leaves missing, where the goal makes those fewest first; and then its cost.
    pub rank: (u128, u128),
    /// Whether it runs a link from `to` to `from`.
    pub runs_backwards: bool,
}

/// Finds a cheapest plan, for the one doubt that only solving can settle.
pub type Solver<'a> = dyn Fn(Instance<'static>) -> std::result::Result<LeastCost, Error> + 'a;

/// The cases of an input, whose files have been read and checked in full.
///
/// Each is built when it is asked for, in time linear in its seats. Links and matrices are shared.
/// An item is an error if the options do not fit that case, or the cases are
/// [one problem](Self::is_one_problem).
#[derive(Debug)]
pub struct Cases {
    template: Template,
    /// These two have an entry for each row. A lone case takes them, and so copies nothing.
    holdings: Vec<i64>,
    details: Details,
    partition: Partition,
    rows_of_case: Buckets,
    names: Option<Names>,
    are_names_inferred: bool,
    /// The cases handed out, and the rows that they took.
    done: usize,
    used: usize,
    is_compact: bool,
    is_one_problem: bool,
    origin: Arc<Origin>,
    words: Words,
    notes: Vec<Message>,
}

impl Cases {
    pub(crate) fn new(
        file: String,
        seats: Seats,
        (step, holdings): (Step, Vec<i64>),
        wiring: Wiring,
        context: Context,
    ) -> Self {
        let Context { spec, purpose, notes, room_doubt, is_feed, .. } = context;
        let cases = match &seats.partition {
            Partition::Sizes(sizes) => sizes.len(),
            Partition::Rotations => seats.count,
            Partition::Groups(groups) => groups.keys.len(),
        };
        let has_packs = seats.details.has(PACK) || seats.details.has(MIN_SHIPMENT);
        let mut words = if is_feed {
            Words::default().with_unit("bikes").with_place("station")
        } else {
            Words::default()
        };
        let has_prices = spec.cost.is_some()
            || spec.handling.is_some()
            || spec.shortage.is_some()
            || spec.excess.is_some()
            || seats.details.has_prices();
        if spec.distance == Some(Distance::Geo)
            && !has_prices
            && spec.fixed.or(spec.fixed_rate).is_none()
        {
            words = words.with_distance("metres");
        }
        let origin = Origin {
            file,
            layout: seats.layout,
            shape: wiring.shape(),
            links: wiring.description.clone(),
            cases,
            seats: seats.count,
            rotates: matches!(seats.partition, Partition::Rotations),
            senders: seats.senders(),
            coordinates: seats.positions.as_ref().map(|positions| positions.flat()),
            roles: seats.roles.clone(),
            labels: seats.labels.clone(),
        };
        Self {
            is_one_problem: purpose.infers_links() && (has_packs || wiring.has_lane_rules)
                || spec.lane_option().is_some(),
            template: Template { spec, wiring, step, has_goal: purpose.has_goal(), room_doubt },
            holdings,
            rows_of_case: seats.groups().map(|groups| groups.rows()).unwrap_or_default(),
            names: (!seats.names.is_empty())
                .then(|| seats.names.iter().flat_map(|list| list.iter()).collect()),
            are_names_inferred: seats.are_names_inferred,
            details: seats.details,
            partition: seats.partition,
            done: 0,
            used: 0,
            is_compact: false,
            origin: Arc::new(origin),
            words,
            notes: notes.into_iter().map(Message::from).collect(),
        }
    }

    /// What the user should know but need not act on, a line each: what was inferred, skipped or unused.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// What the input shows its coins, seats and costs to be, such as bikes, stations and metres.
    pub fn words(&self) -> Words {
        self.words.clone()
    }

    /// The headers of the columns whose values are the cases, if there are any.
    pub fn by(&self) -> &[String] {
        if let Partition::Groups(groups) = &self.partition { &groups.headers } else { &[] }
    }

    /// The [key](Case::key) of every case, in order, however many have been handed out.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = Vec<String>> + '_ {
        (0..self.origin.cases).map(|case| self.key(case))
    }

    /// Whether the cases are the rotations of one row, as they may be for a pact.
    pub fn are_rotations(&self) -> bool {
        self.origin.rotates
    }

    /// The names of the seats, if they have any.
    pub fn names(&self) -> Option<&Names> {
        self.names.as_ref()
    }

    /// Whether those come from a column that was not asked for, so that a file may number the seats.
    pub fn are_names_inferred(&self) -> bool {
        self.are_names_inferred
    }

    /// How many seats the largest case has.
    pub fn seat_count(&self) -> usize {
        self.origin.seats
    }

    /// How many of the seats send, where the others only receive. The two kinds may share names.
    pub fn senders(&self) -> Option<usize> {
        self.origin.senders
    }

    /// The unit in which the instances count amounts.
    pub fn step(&self) -> Decimal {
        self.template.step.size()
    }

    /// Whether vehicles, packs or shared limits tie the cases together, or bear on the only one. They are
    /// then to be had from [`into_problem`](Self::into_problem) alone.
    pub fn is_one_problem(&self) -> bool {
        self.is_one_problem
    }

    /// Lets a case leave out the seats that it has no row for, where the cases times the seats are far
    /// more than the rows. Time and memory then follow the size of the input.
    #[must_use]
    pub fn compact(self) -> Self {
        let is_sparse =
            self.origin.cases.saturating_mul(self.origin.seats) / 8 > self.holdings.len() + 100_000;
        let has_list =
            matches!(&self.template.spec.target, Some(Target::Given(list)) if list.len() > 1);
        Self {
            is_compact: is_sparse
                && !has_list
                && !self.is_one_problem
                && self.origin.senders.is_none(),
            ..self
        }
    }

    /// One of these cases with all the seats, if it left some out. O(seats).
    ///
    /// # Errors
    /// As the iterator fails.
    pub fn whole(&self, case: &Case) -> Result<Option<Case>> {
        let (Partition::Groups(groups), Some(_)) = (&self.partition, case.kept_seats()) else {
            return Ok(None);
        };
        self.case(case.index, self.rows_in(groups, case.index, false)).map(Some)
    }

    /// The only case, which has seats.
    ///
    /// # Errors
    /// If there are several or none, or as the iterator fails.
    pub fn single(mut self) -> Result<Case> {
        let cause = match (self.len(), self.next().transpose()?) {
            (1, Some(case)) if !case.is_empty() => return Ok(case),
            (0 | 1, _) => "there are no seats".to_owned(),
            (cases, _) => format!("there are {cases} cases"),
        };
        Err(ReadError::new(cause, "give exactly one case, with at least one seat")
            .in_file(&self.origin.file))
    }

    /// All the cases as one problem, with the cases that describe its products. The problem is an error
    /// of the kind [`NoSolution`](ErrorKind::NoSolution) if the numbers of a case alone show that.
    ///
    /// # Errors
    /// If a case does not fit the options, or the rules do not fit the cases.
    pub fn into_problem(mut self) -> Result<(Vec<Case>, std::result::Result<Problem, Error>)> {
        if matches!(self.partition, Partition::Sizes(_)) && self.origin.cases != 1 {
            return Err(ReadError::new(
                "counted cases have no seats or lanes in common",
                "give one case",
            ));
        }
        problem::check_size(self.origin.cases, self.origin.seats)?;
        let (mut cases, mut products) = (Vec::new(), Vec::new());
        for index in 0..self.origin.cases {
            let rows = self.rows(index, false);
            let terms = problem::Terms::of(&rows.details, &self.template)
                .map_err(|error| self.blamed(index, error))?;
            let mut case = self.case(index, rows)?;
            products.push((case.title(), terms, case.take_instance()));
            cases.push(case);
        }
        Ok((cases, problem::assemble(products, &self.template)?))
    }

    /// Refuses links that all lead from sources to sinks, if one-way links would change the least cost.
    pub(crate) fn settle_directions(mut self, solver: Option<&Solver>) -> Result<Self> {
        let Some(file) = self.template.wiring.open_directions.take() else { return Ok(self) };
        let doubt = || doubts::would_differ().in_file(&file);
        let solver = solver.ok_or_else(doubt)?;
        for index in 0..self.origin.cases {
            let used = self.used;
            let mut least = |is_one_way: bool| {
                (self.template.spec.one_way, self.used) = (is_one_way, used);
                let rows = self.rows(index, true);
                match self.case(index, rows)?.into_instance().and_then(solver) {
                    Err(error) if error.kind() == ErrorKind::NoSolution => Ok::<_, ReadError>(None),
                    least => Ok(Some(least?)),
                }
            };
            if let Some(both) = least(false)?.filter(|least| least.runs_backwards)
                && least(true)?.is_none_or(|one| one.rank != both.rank)
            {
                return Err(doubt());
            }
        }
        (self.template.spec.one_way, self.used) = (false, 0);
        Ok(self)
    }

    fn key(&self, case: usize) -> Vec<String> {
        if let Partition::Groups(groups) = &self.partition { groups.key(case) } else { Vec::new() }
    }

    /// The seats of the next case. Unless the input `is_kept`, a lone case takes its numbers.
    fn rows(&mut self, case: usize, is_kept: bool) -> CaseRows {
        let mut rows = match &self.partition {
            Partition::Groups(groups) => return self.rows_in(groups, case, self.is_compact),
            Partition::Sizes(_) if self.origin.cases == 1 && !is_kept => {
                let (holdings, details) =
                    (std::mem::take(&mut self.holdings), std::mem::take(&mut self.details));
                CaseRows { holdings, details, ..CaseRows::default() }
            }
            Partition::Sizes(sizes) => {
                let range = self.used..self.used + sizes[case];
                self.used = range.end;
                let details = self.details.select(range.clone().map(Some));
                CaseRows { holdings: self.holdings[range].to_vec(), details, ..CaseRows::default() }
            }
            Partition::Rotations => {
                let holdings = [&self.holdings[case..], &self.holdings[..case]].concat();
                CaseRows { holdings, details: self.details.clone(), ..CaseRows::default() }
            }
        };
        rows.names = self.names.clone();
        rows
    }

    fn rows_in(&self, groups: &Groups, case: usize, is_compact: bool) -> CaseRows {
        let pick = |rows: &[Option<usize>], names| CaseRows {
            holdings: rows.iter().map(|row| row.map_or(0, |row| self.holdings[row])).collect(),
            details: self.details.select(rows.iter().copied()),
            names,
            absent: (0..rows.len()).filter(|&seat| rows[seat].is_none()).collect(),
            only: None,
        };
        let own = self.rows_of_case.get(case);
        let own = own.map(|row| (groups.seat_of_row[row] as usize, Some(row)));
        if is_compact && self.template.wiring.can_leave_out_seats(own.len()) {
            let mut own: Vec<_> = own.collect();
            own.sort_unstable();
            let (only, rows): (Vec<_>, Vec<_>) = own.into_iter().unzip();
            let names = self.names.as_ref().map(|names| names.select(only.iter().copied()));
            return CaseRows { only: Some(only), ..pick(&rows, names) };
        }
        let mut rows = vec![None; self.origin.seats];
        own.for_each(|(seat, row)| rows[seat] = row);
        pick(&rows, self.names.clone())
    }

    fn case(&self, index: usize, rows: CaseRows) -> Result<Case> {
        let seats = rows.holdings.len();
        let part = rows.only.clone().map(|seats| Box::new(Part::of(&self.origin, seats)));
        let instance = match seats {
            0 => Instance::new(Topology::ring(1)?, vec![0]).map(Box::new),
            _ => self.template.build(index, rows).map_err(|error| self.blamed(index, error))?,
        };
        Ok(Case {
            instance,
            seats,
            part,
            index,
            key: self.key(index),
            origin: Arc::clone(&self.origin),
        })
    }

    fn blamed(&self, case: usize, error: ReadError) -> ReadError {
        match &self.partition {
            Partition::Groups(groups) => error.in_case(quoted(&title(groups.keys.name(case)))),
            _ if self.origin.cases == 1 => error,
            _ => error.in_case(case + 1),
        }
    }
}

impl Iterator for Cases {
    type Item = Result<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = Some(self.done).filter(|&done| done < self.origin.cases)?;
        self.done += 1;
        if self.is_one_problem {
            let cause = "vehicles, packs or shared limits make this input one problem, and no separate cases";
            return Some(Err(ReadError::new(
                cause,
                "solve or verify it as a whole, or leave those rules out",
            )));
        }
        let rows = self.rows(index, false);
        Some(self.case(index, rows))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.origin.cases - self.done;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Cases {}
