//! A report for people, as a web page, a workbook or a picture.
//!
//! `Content` collects plans. `Facts` says what is to be told of them, in figures, claims and
//! listings, and `html` and `workbook` only set that out.

mod case;
mod claims;
mod content;
mod drawings;
mod facts;
mod figures;
mod html;
mod listing;
mod listings;
mod scope;
mod sums;
mod traffic;
mod workbook;

use std::io::{self, Write};
use std::path::Path;

use coin_core::{Coordinates, Error, Instance, Names, ProblemPlan};
use coin_solve::{Options, Solution};

use self::content::Content;
use crate::caption::Caption;

/// The form of a [`Report`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// One web page that needs no network. Of a very large plan it shows the largest rows.
    Html,
    /// That page inside an `iframe` element, for a notebook or another page.
    Embedded,
    /// An `.xlsx` workbook with every shipment.
    Workbook,
    /// The picture alone, of one plan or of cases that share their seats.
    Svg,
}

impl ReportFormat {
    /// The page or the workbook, for a file that ends in `.html`, `.htm` or `.xlsx`, in any case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "xlsx" => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// One or more plans, told for those who will act on them: what they cost and save, a map, and what
/// each seat packs. Its wording and layout may change between releases.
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
pub struct Report(Content);

impl Report {
    /// A report with no case yet.
    pub fn new(caption: Caption) -> Self {
        Self(Content::new(caption))
    }

    /// Says that the cases to be added share their seats, and are the values of this column, such
    /// as `sku`. The report then sums up each seat and each lane. Call it once for each column.
    #[must_use]
    pub fn with_by(mut self, header: &str) -> Self {
        self.0.by.push(header.to_owned());
        self
    }

    /// Bounds the work on what would help most, by the budget and the timeout of `options`. All
    /// cases share one clock. What does not fit is left out, and the report says so.
    #[must_use]
    pub fn with_bounds(mut self, options: Options) -> Self {
        self.0.bounds = options;
        self
    }

    /// Adds labels, as [`Caption::with_labels`] does.
    pub fn add_labels(&mut self, instance: &Instance<'_>, labels: &Names) {
        self.0.caption = std::mem::take(&mut self.0.caption).with_labels(instance, labels);
    }

    /// Adds a case, in linear time. Its `key` has a value for each [column](Self::with_by), such as
    /// `Some("Hats")`; a case with none is known by its number.
    ///
    /// # Errors
    /// If the plan fails its check, or a total leaves 128 bits. The report is then of no use.
    pub fn add<'a>(
        &mut self,
        key: impl IntoIterator<Item = &'a str>,
        solution: Solution,
        coordinates: Option<&Coordinates>,
    ) -> Result<(), Error> {
        solution.check()?;
        self.0.add_solution(owned(key), solution, coordinates)
    }

    /// Adds the plan of a problem, with its vehicles and packs. Each product is a case, and takes
    /// the next of the `keys`. It fails as [`add`](Self::add) does.
    pub fn add_problem<'a>(
        &mut self,
        keys: impl IntoIterator<Item: IntoIterator<Item = &'a str>>,
        plan: &ProblemPlan,
        coordinates: Option<&Coordinates>,
    ) -> Result<(), Error> {
        self.0.add_problem(keys.into_iter().map(owned), plan, coordinates)
    }

    /// Adds a case that has no solution. The report gives the reason, and leaves it out of the totals.
    pub fn add_no_solution<'a>(&mut self, key: impl IntoIterator<Item = &'a str>, reason: &str) {
        self.0.push(owned(key), Err(reason.to_owned()));
    }

    /// Fails as [`write`](Self::write) would, if the cases so far are already too many for `format`.
    /// It takes O(1), so a long run can stop early.
    pub fn check_room(&self, format: ReportFormat) -> io::Result<()> {
        if format == ReportFormat::Workbook { workbook::check_room(&self.0) } else { Ok(()) }
    }

    /// Writes the report, in time and memory that grow linearly with its seats and shipments. The
    /// first page or workbook also takes the time of [`Sensitivity::of`](coin_solve::Sensitivity::of).
    ///
    /// # Errors
    /// [`InvalidInput`](io::ErrorKind::InvalidInput), before anything is written, if a workbook's
    /// sheet cannot hold the rows or its cell a name, or if no one picture shows the cases.
    pub fn write(&self, out: &mut dyn Write, format: ReportFormat) -> io::Result<()> {
        match format {
            ReportFormat::Html => out.write_all(html::page(&self.0).0.as_bytes()),
            ReportFormat::Embedded => out.write_all(html::frame(&self.0).0.as_bytes()),
            ReportFormat::Workbook => out.write_all(&workbook::bytes(&self.0)?),
            ReportFormat::Svg => drawings::write_file(out, &self.0),
        }
    }
}

fn owned<'a>(key: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    key.into_iter().map(str::to_owned).collect()
}
