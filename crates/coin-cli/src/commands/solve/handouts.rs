//! The picture and the reports that come beside the result.

use std::io;
use std::path::{Path, PathBuf};

use coin_io::{Caption, Case, Report, ReportFormat};
use coin_solve::{Error, ErrorKind, Solution};

use crate::failure::{Failure, note, reason};
use crate::output::write_file;

#[derive(clap::Args)]
pub(super) struct HandoutArgs {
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

impl HandoutArgs {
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
        cases: usize,
        by: Option<&str>,
        unit: Option<&str>,
    ) -> Result<Handouts<'_>, Failure> {
        self.check_picture(cases)?;
        if self.title.is_some() && self.is_empty() {
            return Err(Failure::usage(
                "--title heads a picture or a report; add --report or --svg",
            ));
        }
        let files = self.report.iter().map(|path| Ok((path.as_path(), format_of(path)?)));
        let files: Vec<_> = files.collect::<Result<_, Failure>>()?;
        let caption =
            self.title.as_deref().into_iter().fold(Caption::default(), Caption::with_title);
        let caption = unit.into_iter().fold(caption, Caption::with_unit);
        let report = by.into_iter().fold(Report::new(caption.clone()), Report::with_by);
        let report = (!files.is_empty()).then_some(report);
        let has_many = cases > 1 || by.is_some();
        Ok(Handouts { svg: self.svg.as_deref(), files, caption, report, has_many, to_come: cases })
    }

    fn check_picture(&self, cases: usize) -> Result<(), Failure> {
        let Some(path) = &self.svg else { return Ok(()) };
        if cases != 1 {
            return Err(Failure::usage(format!(
                "--svg draws one case, but the input has {cases}; give just one, or use --report"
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

pub(super) struct Handouts<'a> {
    svg: Option<&'a Path>,
    files: Vec<(&'a Path, ReportFormat)>,
    caption: Caption,
    /// Until it is written.
    report: Option<Report>,
    has_many: bool,
    to_come: usize,
}

impl Handouts<'_> {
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
        if case.is_empty() && !self.has_many && (self.svg.is_some() || self.is_waiting()) {
            let option = if self.svg.is_some() { "--svg" } else { "--report" };
            return Err(Failure::usage(format!("there are no seats to draw; leave out {option}")));
        }
        if let (Some(path), Ok(solution)) = (self.svg, result) {
            let (plan, places) = (solution.plan(), case.coordinates());
            write_file(path, |out| {
                coin_io::write_captioned_svg(out, &plan, places, &self.caption)
            })?;
        }
        let Some(report) = &mut self.report else { return Ok(()) };
        match result {
            Ok(solution) => {
                report.add(case.title().as_deref(), solution.clone(), case.coordinates())?
            }
            Err(error) if error.kind() == ErrorKind::NoSolution && self.has_many => {
                report.add_no_solution(case.title().as_deref(), &reason(error));
            }
            Err(_) => self.report = None,
        }
        self.to_come -= 1;
        if self.to_come == 0 { self.finish() } else { Ok(()) }
    }

    /// Takes all the cases at once, and writes the files.
    pub(super) fn add_problem(
        &mut self,
        cases: &[Case],
        plan: &coin_core::ProblemPlan,
    ) -> Result<(), Failure> {
        let places = cases.first().and_then(Case::coordinates);
        if let Some(path) = self.svg {
            write_file(path, |out| {
                coin_io::write_captioned_svg(out, &plan.product(0), places, &self.caption)
            })?;
        }
        let keys = cases.iter().map(|case| case.key().iter().map(String::as_str));
        self.report.as_mut().map(|report| report.add_problem(keys, plan, places)).transpose()?;
        self.finish()
    }

    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        let Some(report) = self.report.take() else { return Ok(()) };
        self.files.iter().try_for_each(|&(path, format)| {
            write_file(path, |out| {
                report.write(out, format).map_err(|error| match error.kind() {
                    io::ErrorKind::InvalidInput => {
                        Failure::usage(format!("{}: {error}", path.display()))
                    }
                    _ => error.into(),
                })
            })
        })
    }
}
