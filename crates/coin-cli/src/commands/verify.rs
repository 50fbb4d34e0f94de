//! `coin verify`.

use std::cell::Cell;
use std::path::PathBuf;

use coin_core::{Instance, Message};
use coin_io::{Cases, Purpose, StoredPlan, StoredPlans};
use coin_solve::{Judgement, judge};

use super::each_case;
use crate::failure::{Failure, Status, reason, unless_closed_pipe};
use crate::instance::{InstanceArgs, Setup};
use crate::method::MethodArgs;
use crate::output::ReportArgs;

/// Replay a plan from any source, and tell whether it is legal and cheapest
///
/// If the plan's prices prove it optimal, no solver runs; otherwise it is compared with the
/// optimum. The status is 0 only for a legal, optimal plan.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coin solve 4 0 2 2 --format json -o plan.json
  coin verify plan.json 4 0 2 2
  coin verify plan.csv -i stations.csv --links roads.csv --goal near")]
pub(crate) struct VerifyArgs {
    /// The plan: JSON with `transfers`, or a table with from, to, amount and optionally link
    plan: PathBuf,
    #[command(flatten)]
    pub(super) instance: InstanceArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[arg(skip)]
    has_warned: Cell<bool>,
}

impl VerifyArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let setup = &self.instance.setup(|job| self.method.fill(job))?;
        let source = setup.open(&self.plan)?;
        let cases = setup.cases(Purpose::Rebalance)?;
        let plans = coin_io::read_plans(source, &cases)?;
        if cases.len() > 1 || !cases.by().is_empty() {
            return self.run_many(setup, &plans, cases);
        }
        let case = cases.single()?;
        let instance = case.instance().map_err(|error| self.report.no_solution(&reason(&error)))?;
        let judgement = self.judge(setup, instance, &plans.of(&case))?;
        unless_closed_pipe(self.report.output.write(|out| {
            coin_io::write_review(
                out,
                &coin_io::Review::of(judgement.clone(), instance),
                &self.report.options(),
            )
        }))?;
        Ok(if judgement.is_optimal() { Status::Answered } else { Status::Negative })
    }

    /// The status is 0 only if every case was judged and approved, even when the pipe closes early.
    fn run_many(
        &self,
        setup: &Setup,
        plans: &StoredPlans,
        cases: Cases,
    ) -> Result<Status, Failure> {
        let mut unapproved = cases.len();
        let outcome = each_case::report(cases, &self.report, |out, case, instance, options| {
            let judgement = self.judge(setup, instance, &plans.of(case))?;
            unapproved -= usize::from(judgement.is_optimal());
            coin_io::write_review(out, &coin_io::Review::of(judgement, instance), options)?;
            Ok(None)
        });
        unless_closed_pipe(outcome.map(drop))?;
        Ok(if unapproved == 0 { Status::Answered } else { Status::Negative })
    }

    fn judge(
        &self,
        setup: &Setup,
        instance: &Instance<'_>,
        plan: &StoredPlan,
    ) -> Result<Judgement, Failure> {
        let is_left_out = plan.objective() != setup.job.objective()?
            && plan.objective() != coin_core::Objective::Cost
            && (setup.job.minimize.is_none()
                || setup.job.per.is_none()
                    && plan.objective().has_rounds()
                    && setup.job.objective()?.has_rounds());
        self.warn_once(
            setup,
            is_left_out.then(|| plan.objective().option()).map(|options| {
                format!("the plan was made with {options}; add that to judge it likewise").into()
            }),
        )?;
        let (transfers, routes) = (plan.transfers().iter().copied(), plan.routes());
        let judge = |options| judge(instance, transfers, plan.prices(), routes, &options);
        let judgement = setup.solve(judge)?;
        self.warn_once(setup, coin_job::misstated_cost(plan, &judgement))?;
        Ok(judgement)
    }

    /// Many cases mostly share one cause.
    fn warn_once(&self, setup: &Setup, warning: Option<Message>) -> Result<(), Failure> {
        match warning {
            Some(warning) if !self.has_warned.replace(true) => setup.warn(&warning),
            _ => Ok(()),
        }
    }
}
