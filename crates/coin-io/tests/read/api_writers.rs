//! Every public signature of the writers. Lines are only ever added.
#![allow(clippy::type_complexity)]

use std::borrow::Cow;
use std::io::{Result, Write};

use coin_core::{Names, Plan};
use coin_flow::{Network, Outcome};
use coin_io::*;
use coin_repeated::{Assessment, Tournament};
use coin_search::{Count, Layers};
use impartial::{Analysis, Period, Solver, Table};

const _: fn() = || {
    let _: Option<coin_io::coin_core::Shape> = None;
    let _ = [Format::default(), Format::Text, Format::Json, Format::Csv, Format::Cost];
    let _ = [Steps::Shipments, Steps::Seats];
    let _: PlanOptions = PlanOptions::default().with_label("sku", "hat").with_unit("hats");
    let _: fn(PlanOptions, &coin_io::coin_solve::Solution) -> PlanOptions =
        PlanOptions::for_solution;
    let _ = [Steps::default(), Steps::Transfers, Steps::Moves, Steps::Routes];
    let _: PlanOptions = PlanOptions::default().clone();
    let _: fn(PlanOptions, Format) -> PlanOptions = PlanOptions::with_format;
    let _: fn(PlanOptions, Steps) -> PlanOptions = PlanOptions::with_steps;
    let _: fn(PlanOptions, &'static str) -> PlanOptions = PlanOptions::with_method;
    let _: fn(PlanOptions, u64) -> PlanOptions = PlanOptions::with_states;
    let _: fn(PlanOptions, u64) -> PlanOptions = PlanOptions::with_case;
    let _: fn(PlanOptions, usize) -> PlanOptions = PlanOptions::with_max_rows;

    let _: fn(&str) -> Cow<'_, str> = printable;
    let _: fn(&mut dyn Write, &Plan<'_>, &PlanOptions) -> Result<()> = write_plan;
    let _: fn(&mut dyn Write, &Plan<'_>, &PlanOptions) -> Result<()> = write_explanation;
    let _: fn(&mut dyn Write, &str, &PlanOptions) -> Result<()> = write_no_solution;
    let _: fn(&mut dyn Write, &Plan<'_>, Option<&Coordinates>) -> Result<()> = write_svg;
    let _: fn(&mut dyn Write, &Plan<'_>, Option<&Coordinates>, &Caption) -> Result<()> =
        write_captioned_svg;
    let _: Caption = Caption::default().clone().with_title("").with_unit("");
    let _ = [ReportFormat::Html, ReportFormat::Embedded, ReportFormat::Workbook];
    let _: fn(&std::path::Path) -> Option<ReportFormat> = ReportFormat::of_path;
    let _: fn(Caption) -> Report = Report::new;
    let _: fn(Report, &str) -> Report = Report::with_by;
    let _: fn(
        &mut Report,
        Option<&str>,
        coin_solve::Solution,
        Option<&Coordinates>,
    ) -> std::result::Result<(), coin_core::Error> = Report::add;
    let _: fn(&mut Report, Option<&str>, &str) = Report::add_no_solution;
    let _: fn(&Report, &mut dyn Write, ReportFormat) -> Result<()> = Report::write;
    let _: fn(&mut dyn Write, &Network, &Outcome, Format) -> Result<()> = write_flow;
    let _: fn(&mut dyn Write, &Layers, Option<&Count>, Format) -> Result<()> = write_layers;
    let _: fn(&mut dyn Write, &Solver, &[i128], &Analysis, Format) -> Result<()> = write_game;
    let _: fn(&mut dyn Write, &Solver, &[i128], &Analysis) -> Result<()> = write_game_explanation;
    let _: fn(&mut dyn Write, &Table, Format) -> Result<()> = write_grundy_table;
    let _: fn(&mut dyn Write, &Period, Format) -> Result<()> = write_period;
    let _: fn(&mut dyn Write, &Tournament, &[&str], Format) -> Result<()> = write_tournament;
    let _: fn(&mut dyn Write, &Assessment, Option<&Names>, Format) -> Result<()> = write_pact;
};

const _: fn() = || {
    use coin_repeated::{Automaton, Evolution, Study};
    type Read<T> = std::result::Result<T, ReadError>;

    let _: fn(&mut dyn Write, &Study, &[&str], Format) -> Result<()> = write_study;
    let _: fn(&mut dyn Write, &Evolution, Format) -> Result<()> = write_evolution;
    let _: fn(Source<'_>) -> Read<Automaton> = read_automaton;
    let _: fn(Source<'_>, &ReadOptions) -> Read<LinkTable> = read_links;
    let _: fn(&LinkTable) -> &coin_core::Topology = LinkTable::topology;
    let _: fn(&LinkTable) -> &Names = LinkTable::names;
    let _: fn(&LinkTable) -> &[coin_core::Message] = LinkTable::notes;
};

const _: fn() = || {
    use coin_core::{Objective, Route};
    use coin_io::{PlanOptions, StoredPlan};

    let _: fn(PlanOptions, Objective) -> PlanOptions = PlanOptions::with_objective;
    let _: fn(&StoredPlan) -> Objective = StoredPlan::objective;
    let _: fn(&StoredPlan) -> &[Route] = StoredPlan::routes;
};
