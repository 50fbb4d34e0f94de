//! Writing the answer to each case, and what they add up to.

use std::io::{self, Write};

use coin_io::{Case, Cases, Format, PlanOptions};
use coin_solve::{Decimal, Error, ErrorKind, Proof, Sensitivity, Solution, Totals};

use super::report_files::ReportFiles;
use super::{FormatArg, SolveArgs};
use crate::commands::each_case::label;
use crate::failure::{Failure, Status, note, reason, unless_closed_pipe};
use crate::instance::Setup;

pub(super) struct Answers<'a> {
    args: &'a SolveArgs,
    setup: &'a Setup<'a>,
    out: &'a mut dyn Write,
    reports: ReportFiles<'a>,
    options: PlanOptions,
    has_keys: bool,
    has_many: bool,
    written: u64,
    /// Cases that share their links would all get the same warnings.
    has_warned: bool,
    totals: Totals,
    unsolved: Vec<String>,
    status: Status,
}

impl<'a> Answers<'a> {
    pub(super) fn new(
        args: &'a SolveArgs,
        setup: &'a Setup<'a>,
        cases: &Cases,
        reports: ReportFiles<'a>,
        out: &'a mut dyn Write,
    ) -> Self {
        Self {
            args,
            setup,
            out,
            reports,
            options: args.plan_options(&setup.job, cases),
            has_keys: !cases.by().is_empty(),
            has_many: cases.len() > 1 || !cases.by().is_empty(),
            written: 0,
            has_warned: false,
            totals: Totals::default(),
            unsolved: Vec::new(),
            status: Status::Answered,
        }
    }

    pub(super) fn add(
        &mut self,
        case: &Case,
        result: Result<Solution, Error>,
    ) -> Result<(), Failure> {
        // First, so that a reader who closes the pipe early still gets the files.
        self.reports.add(case, &result)?;
        let written = self.write(case, result);
        if self.reports.is_waiting() { unless_closed_pipe(written) } else { written }
    }

    fn write(&mut self, case: &Case, result: Result<Solution, Error>) -> Result<(), Failure> {
        self.written += 1;
        let number = self.has_many.then_some(self.written);
        let mut options = number.into_iter().fold(self.options.clone(), PlanOptions::with_case);
        options = options.with_key(case.key());
        let error = match result {
            Ok(solution) => return self.write_solution(case, &solution, options),
            Err(error) => error,
        };
        let failure = Failure::from(error.clone()).in_case(label(case, number));
        // Alone, such a case has nothing to put in a text or a table: the message says it all.
        let is_all_said =
            !self.has_many && (self.is_text() || self.args.format() == FormatArg::Csv);
        if error.kind() != ErrorKind::NoSolution || is_all_said {
            return Err(failure);
        }
        self.write_heading(case)?;
        coin_io::write_no_solution(self.out, &reason(&error), &options)?;
        if !self.is_text() {
            failure.report();
        }
        self.unsolved.extend(case.title());
        self.status = Status::Negative;
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Status, Failure> {
        self.reports.finish()?;
        if self.has_totals() {
            coin_io::write_totals(self.out, &self.totals, &self.unsolved, &self.options)?;
        }
        Ok(self.status)
    }

    fn write_solution(
        &mut self,
        case: &Case,
        solution: &Solution,
        options: PlanOptions,
    ) -> Result<(), Failure> {
        let (plan, options) = (solution.plan(), options.for_solution(solution));
        if !self.has_warned {
            let length = coin_io::length_warning(&plan, &options);
            if let Some(warning) = &length {
                self.setup.warn(warning)?;
                self.has_warned = true;
            }
        }
        self.write_heading(case)?;
        if case.is_empty() {
            return Ok(coin_io::write_no_seats(self.out, &options)?);
        }
        if self.has_totals() {
            self.totals = self.totals.plus(Totals::of(&plan))?;
        }
        coin_io::write_plan(self.out, &plan, &options)?;
        note_gap(solution.cost(), solution.proof(), &options);
        if self.args.explain {
            self.explain(solution, &options)?;
        }
        Ok(())
    }

    fn explain(&mut self, solution: &Solution, options: &PlanOptions) -> io::Result<()> {
        let sensitivity = self.setup.run(|budget| Sensitivity::of(solution, budget));
        let sensitivity = sensitivity.unwrap_or_else(|error| {
            note(format!("what one more would be worth is left out: {}", reason(&error)));
            Sensitivity::default()
        });
        explain(self.out, options, |out| {
            coin_io::write_explanation(out, solution, options)?;
            coin_io::write_sensitivity(out, solution.instance(), &sensitivity, options)
        })
    }

    fn write_heading(&mut self, case: &Case) -> io::Result<()> {
        if !self.is_text() {
            return Ok(());
        }
        let gap = if self.written > 1 { "\n" } else { "" };
        let read = coin_job::reworded(&case.description(), self.options.words());
        writeln!(self.out, "{gap}Read {}.", coin_io::printable(&read))
    }

    fn is_text(&self) -> bool {
        self.args.format() == FormatArg::Text
    }

    fn has_totals(&self) -> bool {
        self.is_text() && self.has_keys
    }
}

/// Puts an explanation under text, and beside any other format on standard error.
pub(super) fn explain(
    out: &mut dyn Write,
    options: &PlanOptions,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if options.format() == Format::Text {
        writeln!(out)?;
        return write(out);
    }
    out.flush()?;
    let mut aside = io::BufWriter::new(io::stderr().lock());
    // The result does not depend on anyone reading this.
    let _ = write(&mut aside).and_then(|()| aside.flush());
    Ok(())
}

/// CSV and the bare cost have no place to say that a plan is not proved cheapest.
pub(super) fn note_gap(cost: Decimal, proof: Proof, options: &PlanOptions) {
    if let (Proof::Bound(bound), Format::Csv | Format::Cost) = (proof, options.format()) {
        let (words, fix) = (options.words(), "--effort 10 searches longer");
        let gap = coin_io::describe_gap(cost, bound, words);
        note(format!("the plan costs {}, {gap}; {fix}", words.cost(cost)));
    }
}
