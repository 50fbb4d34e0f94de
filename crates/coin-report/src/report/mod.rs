//! A report for people, as a web page or a workbook.
//!
//! A `Report` collects solutions. `Facts` says what is to be told of them, in figures and tables,
//! and `html` and `workbook` only set that out.

mod facts;
mod figures;
mod help;
mod html;
mod lanes;
mod listings;
mod table;
mod workbook;

use std::io::{self, Write};
use std::path::Path;

use coin_core::{Budget, Coordinates, Error};
use coin_solve::{Sensitivity, Solution, Totals};

use self::lanes::Lanes;
use crate::Caption;

/// The form of a [`Report`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// One web page that needs no network. Of a very large plan it shows the largest rows.
    Html,
    /// That page inside an `iframe` element, for a notebook or another page.
    Embedded,
    /// An `.xlsx` workbook with every row.
    Workbook,
}

impl ReportFormat {
    /// The format that a file's ending stands for: `.html`, `.htm` or `.xlsx`, in any case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "xlsx" => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// One or more solutions, told for someone who will act on them: totals, a map, shipments, seats,
/// and what would help most. Its wording and layout may change between releases.
///
/// ```
/// use coin_report::{Caption, Report, ReportFormat};
/// use coin_solve::{Instance, Options, Topology, solve};
///
/// let solution = solve(Instance::new(Topology::line(2)?, vec![4, 0])?, &Options::default())?;
/// let mut report = Report::new(Caption::default().with_title("May").with_unit("bikes"));
/// report.add(None, solution, None)?;
/// let mut page = Vec::new();
/// report.write(&mut page, ReportFormat::Html)?;
/// assert!(String::from_utf8(page)?.contains("Proved cheapest"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Report {
    caption: Caption,
    by: Option<String>,
    cases: Vec<Case>,
    totals: Totals,
    lanes: Lanes,
}

#[derive(Debug)]
struct Case {
    name: String,
    /// Or the reason why there is no solution.
    outcome: Result<Solved, String>,
}

#[derive(Debug)]
struct Solved {
    solution: Solution,
    coordinates: Option<Coordinates>,
    totals: Totals,
    is_proved: bool,
    sensitivity: Sensitivity,
}

impl Report {
    /// A report with no case yet.
    pub fn new(caption: Caption) -> Self {
        let (cases, totals, lanes) = Default::default();
        Self { caption, by: None, cases, totals, lanes }
    }

    /// Says that the cases to be added share their seats, and are the values of this column, such
    /// as `sku`. The report then also has totals for each lane.
    pub fn with_by(self, header: &str) -> Self {
        Self { by: Some(header.to_owned()), ..self }
    }

    /// Adds a case; one without a name is known by its number. This checks the plan's proof, and
    /// takes the time of [`Sensitivity::of`].
    ///
    /// # Errors
    /// If the total cost leaves 128 bits, or the plan fails its check.
    pub fn add(
        &mut self,
        name: Option<&str>,
        solution: Solution,
        coordinates: Option<&Coordinates>,
    ) -> Result<(), Error> {
        let plan = solution.plan();
        let (totals, is_proved) = (Totals::of(&plan), plan.verify()?.is_proved());
        // A plan too large to examine still gets its report.
        let sensitivity = Sensitivity::of(&solution, &Budget::default()).unwrap_or_default();
        let sum = self.totals.plus(totals)?;
        if self.by.is_some() {
            self.lanes.add(&plan, coordinates)?;
        }
        self.totals = sum;
        let coordinates = coordinates.cloned();
        self.push(name, Ok(Solved { solution, coordinates, totals, is_proved, sensitivity }));
        Ok(())
    }

    /// Adds a case that has no solution. The report gives the reason, and leaves it out of the totals.
    pub fn add_no_solution(&mut self, name: Option<&str>, reason: &str) {
        self.push(name, Err(reason.to_owned()));
    }

    /// Writes the report, in time and memory that grow linearly with its seats and shipments.
    ///
    /// # Errors
    /// [`InvalidInput`](io::ErrorKind::InvalidInput), before anything is written, if a workbook's
    /// sheet cannot hold the rows or its cell a name.
    pub fn write(&self, out: &mut dyn Write, format: ReportFormat) -> io::Result<()> {
        match format {
            ReportFormat::Html => out.write_all(html::page(self).as_bytes()),
            ReportFormat::Embedded => out.write_all(html::frame(self).as_bytes()),
            ReportFormat::Workbook => out.write_all(&workbook::bytes(self)?),
        }
    }

    fn push(&mut self, name: Option<&str>, outcome: Result<Solved, String>) {
        let name = name.map_or_else(|| (self.cases.len() + 1).to_string(), str::to_owned);
        self.cases.push(Case { name, outcome });
    }
}
