//! All that a report tells of one case, or of all together.

use coin_core::internal::count;
use coin_solve::Totals;

use super::figures::{Figure, figures, some_of};
use super::table::{Cell, Kind, Row, Table};
use super::{Case, Report, Solved, help, listings};
use crate::picture::{self, Drawing, Survey, describe, grouped};

/// The cases that are told of.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) report: &'a Report,
    pub(super) cases: &'a [Case],
    /// The header of the column that tells the cases apart, unless one is told alone.
    pub(super) header: Option<&'a str>,
}

impl<'a> Scope<'a> {
    pub(super) fn whole(report: &'a Report) -> Self {
        let is_alone = matches!(report.cases[..], [Case { outcome: Ok(_), .. }]);
        let header = report.by.as_deref().or((!is_alone).then_some("Case"));
        Self { report, cases: &report.cases, header }
    }

    pub(super) fn case(report: &'a Report, index: usize) -> Self {
        Self { report, cases: &report.cases[index..=index], header: None }
    }

    pub(super) fn solved(self) -> impl Iterator<Item = &'a Solved> {
        self.cases.iter().filter_map(|case| case.outcome.as_ref().ok())
    }

    /// The one plan, if it is told alone.
    pub(super) fn alone(self) -> Option<&'a Solved> {
        self.solved().next().filter(|_| self.header.is_none())
    }

    pub(super) fn totals(self) -> Totals {
        self.alone().map_or(self.report.totals, |solved| solved.totals)
    }

    /// The rows of each solved case, after a column for its name if one is needed.
    pub(super) fn table<R: Iterator<Item = Row<'a>> + 'a>(
        self,
        sheet: &'static str,
        columns: impl IntoIterator<Item = (&'a str, Kind)>,
        rows: impl Fn(&'a Solved) -> R + 'a,
    ) -> Table<'a> {
        let of_case = move |(index, case): (usize, &'a Case)| {
            case.outcome.as_ref().ok().map(&rows).into_iter().flatten().map(move |mut row| {
                row.cells.splice(..0, self.header.map(|_| Cell::Case(&case.name, index)));
                row
            })
        };
        let columns = self.header.map(|header| (header, Kind::Name)).into_iter().chain(columns);
        Table::new(sheet, columns, self.cases.iter().enumerate().flat_map(of_case))
    }

    pub(super) fn drawing(self) -> Option<Drawing> {
        let caption = &self.report.caption;
        let Some(Solved { solution, coordinates, .. }) = self.alone() else {
            return Some(self.report.lanes.survey()?.drawn(caption));
        };
        let survey = coordinates.as_ref().and_then(|given| Survey::of(&solution.plan(), given));
        Some(match survey {
            Some(survey) => survey.drawn(caption),
            None => picture::by_shape(&solution.plan(), caption),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Good,
    Plain,
    Bad,
}

/// A short claim, and what it means.
pub(super) struct Claim {
    pub(super) tone: Tone,
    pub(super) head: String,
    pub(super) detail: String,
}

pub(super) struct Facts<'a> {
    pub(super) subject: String,
    pub(super) claims: Vec<Claim>,
    pub(super) figures: Vec<Figure>,
    /// Totals for each case and each lane, and who stays short.
    pub(super) overview: Vec<Table<'a>>,
    pub(super) help: Vec<Table<'a>>,
    /// Every shipment and every seat.
    pub(super) listings: [Table<'a>; 2],
    /// Whether the shipments are too many to list in order, so that each link stands once.
    pub(super) is_merged: bool,
}

impl<'a> Facts<'a> {
    /// Shipments are listed in order if there are at most `most_steps`, or none is split.
    pub(super) fn of(scope: Scope<'a>, most_steps: usize) -> Self {
        let totals = scope.totals();
        let steps = scope.solved().flat_map(|solved| solved.solution.transfers());
        let most_steps = most_steps.max(totals.shipments() as usize);
        let steps = Some(steps.take(most_steps + 1).count()).filter(|&steps| steps <= most_steps);
        let has_lanes = scope.header.is_some() && scope.report.by.is_some();
        let overview = [
            scope.header.map(|header| listings::cases(scope, header)),
            (totals.short() > 0).then(|| listings::shortages(scope)),
            has_lanes.then(|| scope.report.lanes.table()),
        ];
        Self {
            subject: subject(scope),
            claims: [proof(scope), unsolved(scope)].into_iter().flatten().collect(),
            figures: figures(scope),
            overview: overview.into_iter().flatten().collect(),
            help: [help::full_links(scope), help::best_seats(scope)]
                .into_iter()
                .flatten()
                .collect(),
            listings: [listings::shipments(scope, steps), listings::seats(scope)],
            is_merged: steps.is_none(),
        }
    }
}

fn subject(scope: Scope<'_>) -> String {
    let seats = scope.solved().next().map(|solved| describe(solved.solution.instance().topology()));
    let cases = grouped(scope.cases.len());
    match (scope.header, &scope.report.by) {
        (None, _) => seats.unwrap_or_default(),
        (_, None) => format!("Totals over {}", count(cases, "case")),
        (_, Some(by)) => {
            let seats = seats.map_or(String::new(), |seats| format!(" · {seats}"));
            format!("Totals over every {by} ({cases}){seats}")
        }
    }
}

fn proof(scope: Scope<'_>) -> Option<Claim> {
    let first = scope.solved().next()?;
    let plan = first.solution.plan();
    if let Some((value, reason)) = plan.objective_value().zip(plan.reason()) {
        const MAY_COST_MORE: &str = "A cheaper plan may exist.";
        let aim = plan.objective().headline();
        let (head, detail) = match scope.alone() {
            Some(_) => (format!("{aim}: {}", grouped(value)), format!("{reason} {MAY_COST_MORE}")),
            None => (format!("{aim} in each case"), MAY_COST_MORE.to_owned()),
        };
        return Some(Claim { tone: Tone::Plain, head, detail });
    }
    let (tone, head, detail) = if !scope.solved().all(|solved| solved.is_proved) {
        (
            Tone::Plain,
            "Checked",
            "Every step is legal. No prices come with it to prove it cheapest.",
        )
    } else if first.solution.instance().is_best_effort() {
        (
            Tone::Good,
            "Proved cheapest",
            "No plan has a smaller shortage, and none with this shortage costs less.",
        )
    } else {
        (Tone::Good, "Proved cheapest", "No other plan does the job for less.")
    };
    Some(Claim { tone, head: head.to_owned(), detail: detail.to_owned() })
}

fn unsolved(scope: Scope<'_>) -> Option<Claim> {
    let names = || scope.cases.iter().filter(|case| case.outcome.is_err()).map(|case| &case.name);
    let number = names().count();
    (number > 0).then(|| Claim {
        tone: Tone::Bad,
        head: format!("No plan for {} of {}", grouped(number), grouped(scope.cases.len())),
        detail: format!("The totals leave out {}.", some_of(names().cloned(), number)),
    })
}
