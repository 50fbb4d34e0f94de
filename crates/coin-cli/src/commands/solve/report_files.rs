//! The picture and the reports that come beside the result.

use std::io;
use std::path::{Path, PathBuf};

use coin_core::ProblemPlan;
use coin_io::{Case, Cases, Report, ReportFormat};
use coin_job::{report_case, report_problem, start_report};
use coin_solve::{Error, ErrorKind, Solution};

use crate::failure::{Failure, note, reason};
use crate::instance::Setup;
use crate::output::write_file;

#[derive(clap::Args)]
pub(super) struct ReportFileArgs {
    /// Write a report for people: one .html page or an .xlsx workbook
    ///
    /// Give it twice for both.
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    report: Vec<PathBuf>,

    /// Draw the plan; with coordinates, as a map
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

    /// The heading of a picture or a report
    #[arg(long, value_name = "TEXT", help_heading = "Output", hide_short_help = true)]
    title: Option<String>,
}

impl ReportFileArgs {
    pub(super) fn is_empty(&self) -> bool {
        self.svg.is_none() && self.report.is_empty()
    }

    /// Takes the file of `-o`, which is named as a report or a picture.
    pub(super) fn add_file(&mut self, path: PathBuf) -> Result<(), Failure> {
        if ReportFormat::of_path(&path).is_some() {
            self.report.push(path);
        } else if self.svg.replace(path).is_some() {
            return Err(Failure::usage("-o and --svg both name the picture; keep one"));
        }
        Ok(())
    }

    /// Refuses what cannot be made before anything is solved.
    pub(super) fn start(
        &self,
        setup: &Setup<'_>,
        cases: &Cases,
    ) -> Result<ReportFiles<'_>, Failure> {
        self.check_picture(cases)?;
        if self.title.is_some() && self.is_empty() {
            return Err(Failure::usage(
                "--title heads a picture or a report; add --report or --svg",
            ));
        }
        let picture = self.svg.as_deref().map(|path| Ok((path, ReportFormat::Svg)));
        let reports = self.report.iter().map(|path| Ok((path.as_path(), format_of(path)?)));
        let files: Vec<_> = picture.into_iter().chain(reports).collect::<Result<_, Failure>>()?;
        let (job, by) = (&setup.job, cases.by());
        let title = self.title.as_deref().or(job.title.as_deref());
        let report = (!files.is_empty())
            .then(|| start_report(title, job.words(cases.words()), by, job.bounds.options()));
        let has_many = cases.len() > 1 || !by.is_empty();
        Ok(ReportFiles { files, report, has_many, has_plan: false, to_come: cases.len() })
    }

    fn check_picture(&self, cases: &Cases) -> Result<(), Failure> {
        let Some(path) = &self.svg else { return Ok(()) };
        if cases.len() != 1 && cases.by().is_empty() {
            return Err(Failure::usage(format!(
                "--svg draws one case, but the input has {}; give just one, or use --report",
                cases.len()
            )));
        }
        if path.as_os_str() == "-" {
            return Err(Failure::usage("--svg needs a file of its own, such as plan.svg"));
        }
        let ending = path.extension().map(|ending| ending.to_string_lossy().to_ascii_lowercase());
        if let Some(kind @ ("png" | "jpg" | "pdf")) = ending.as_deref() {
            note(format!("the .{kind} file gets SVG; name it .svg, and convert it afterwards"));
        }
        Ok(())
    }
}

fn format_of(path: &Path) -> Result<ReportFormat, Failure> {
    ReportFormat::of_path(path).ok_or_else(|| {
        let name = path.display();
        Failure::usage(format!("--report cannot tell what {name} is to be; name it .html or .xlsx"))
    })
}

pub(super) struct ReportFiles<'a> {
    files: Vec<(&'a Path, ReportFormat)>,
    /// Until it is written.
    report: Option<Report>,
    has_many: bool,
    has_plan: bool,
    to_come: usize,
}

impl ReportFiles<'_> {
    /// Whether a report still waits for cases.
    pub(super) fn is_waiting(&self) -> bool {
        self.report.is_some()
    }

    /// Takes a case, and writes the files after the last.
    pub(super) fn add(
        &mut self,
        case: &Case,
        result: &Result<Solution, Error>,
    ) -> Result<(), Failure> {
        let Some(report) = &mut self.report else { return Ok(()) };
        if case.is_empty() && !self.has_many {
            let option = if self.files[0].1 == ReportFormat::Svg { "--svg" } else { "--report" };
            return Err(Failure::usage(format!("there are no seats to draw; leave out {option}")));
        }
        if result.as_ref().is_err_and(|it| it.kind() != ErrorKind::NoSolution || !self.has_many) {
            self.report = None;
            return Ok(());
        }
        report_case(report, case, result.as_ref().map_err(reason))?;
        for &(path, format) in &self.files {
            report.check_room(format).map_err(|error| refusal(path, error))?;
        }
        self.has_plan |= result.is_ok();
        self.to_come -= 1;
        if self.to_come == 0 { self.finish() } else { Ok(()) }
    }

    /// Takes all the cases at once, and writes the files.
    pub(super) fn add_problem(
        &mut self,
        cases: &[Case],
        plan: &ProblemPlan,
    ) -> Result<(), Failure> {
        self.report.iter_mut().try_for_each(|report| report_problem(report, cases, plan))?;
        self.has_plan = true;
        self.finish()
    }

    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        let Some(report) = self.report.take() else { return Ok(()) };
        let mut files =
            self.files.iter().filter(|file| self.has_plan || file.1 != ReportFormat::Svg);
        files.try_for_each(|&(path, format)| {
            write_file(path, |out| report.write(out, format).map_err(|error| refusal(path, error)))
        })
    }
}

/// A plan that its file cannot hold is the user's to change; any other failure is the system's.
fn refusal(path: &Path, error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::InvalidInput => Failure::usage(format!("{}: {error}", path.display())),
        _ => error.into(),
    }
}
