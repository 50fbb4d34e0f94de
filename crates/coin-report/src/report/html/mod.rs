//! A report as one web page. All that it says is in its HTML, so it reads without scripts, and the
//! scripts take their data from there: no user's text ever stands inside one.

mod table;

use std::cmp::Reverse;

use self::table::Setting;
use super::Report;
use super::facts::{Facts, Scope, Tone};
use crate::picture::{Drawing, grouped};
use coin_core::internal::printable;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPTS: [&str; 5] = [
    include_str!("tables.js"),
    include_str!("map-draw.js"),
    include_str!("map-notes.js"),
    include_str!("map.js"),
    include_str!("page.js"),
];
const MOST_ROWS: usize = 5_000;
/// Beyond this many, split shipments are not even counted.
const MOST_STEPS: usize = 1_000_000;
/// The cases with views of their own have about this many seats in all.
const SEATS_IN_VIEWS: usize = 20_000;
const MOST_VIEWS: usize = 1_000;

pub(super) fn page(report: &Report) -> String {
    let whole = Scope::whole(report);
    let cases = if whole.header.is_some() { cases_with_views(report) } else { Vec::new() };
    let mut views = view(whole, "all", None, &cases);
    for &index in &cases {
        let (id, name) = (format!("case-{}", index + 1), &report.cases[index].name);
        let name = if report.by.is_some() { name.clone() } else { format!("Case {name}") };
        views += &view(Scope::case(report, index), &id, Some(&name), &[]);
    }
    let picker = whole.header.map_or(String::new(), |header| picker(report, header, &cases));
    let (title, script) = (escaped(report.caption.title()), SCRIPTS.concat());
    let parts = [
        ("title", &*title),
        ("style", STYLE),
        ("picker", &picker),
        ("views", &views),
        ("script", &script),
    ];
    // One pass, so that a name which looks like a gap is not filled in.
    let filled = PAGE
        .split("@@")
        .map(|piece| parts.iter().find(|(gap, _)| *gap == piece).map_or(piece, |&(_, part)| part));
    filled.collect()
}

/// The page in a sandbox, so that it and its host cannot disturb each other.
pub(super) fn frame(report: &Report) -> String {
    let page = page(report).replace('&', "&amp;").replace('"', "&quot;");
    format!(
        "<iframe title=\"{}\" sandbox=\"allow-scripts\" style=\"width:100%;height:760px;border:0\" \
         srcdoc=\"{}\"></iframe>",
        escaped(report.caption.title()),
        page.replace('<', "&lt;").replace('>', "&gt;")
    )
}

/// The costliest cases that the page has room for, in their own order.
fn cases_with_views(report: &Report) -> Vec<usize> {
    let solved = report.cases.iter().enumerate();
    let mut solved: Vec<_> =
        solved.filter_map(|(at, it)| Some((at, it.outcome.as_ref().ok()?))).collect();
    solved.sort_by_key(|(_, solved)| Reverse(solved.totals.cost()));
    let mut seats = 0;
    let fitting = solved.into_iter().take(MOST_VIEWS).take_while(|(_, solved)| {
        seats += solved.solution.instance().seat_count().min(MOST_ROWS);
        seats <= SEATS_IN_VIEWS
    });
    let mut cases: Vec<usize> = fitting.map(|(index, _)| index).collect();
    cases.sort_unstable();
    cases
}

fn picker(report: &Report, header: &str, cases: &[usize]) -> String {
    let option = |&index: &usize| {
        format!(
            "<option value=\"case-{}\">{}</option>",
            index + 1,
            escaped(&report.cases[index].name)
        )
    };
    let options: String = cases.iter().map(option).collect();
    format!(
        "<label class=\"picker control\">{} <select><option value=\"all\">All</option>{options}</select></label>",
        escaped(header)
    )
}

fn view(scope: Scope<'_>, id: &str, name: Option<&str>, linked: &[usize]) -> String {
    let facts = Facts::of(scope, MOST_STEPS);
    let mut html = format!("<article class=\"view\" id=\"{id}\">\n");
    html.extend(name.map(|name| format!("<h2 class=\"case\">{}</h2>\n", escaped(name))));
    html += &top(&facts);
    if scope.header.is_some() && (linked.len() as u64) < scope.totals().plans() {
        let shown = grouped(linked.len());
        html += &format!(
            "<p class=\"note\">The {shown} costliest have pages of their own here. A workbook lists them all.</p>\n"
        );
    }
    html.extend(scope.drawing().map(figure));
    let setting = Setting { level: 2, most_rows: MOST_ROWS, linked };
    html.extend(facts.overview.into_iter().map(|it| table::section(it, setting)));
    if !facts.help.is_empty() {
        html += "<section class=\"help\"><h2>What would help most</h2>\n";
        html.extend(
            facts.help.into_iter().map(|it| table::section(it, Setting { level: 3, ..setting })),
        );
        html += "</section>\n";
    }
    if scope.header.is_none() {
        html.extend(facts.listings.into_iter().map(|it| table::section(it, setting)));
    }
    html + "</article>\n"
}

fn top(facts: &Facts<'_>) -> String {
    let class = |tone| match tone {
        Tone::Good => "good",
        Tone::Plain => "plain",
        Tone::Bad => "bad",
    };
    let mut html =
        format!("<p class=\"subject\">{}</p>\n<dl class=\"figures\">\n", escaped(&facts.subject));
    for figure in &facts.figures {
        let value = grouped(figure.value);
        html += &format!(
            "<div class=\"{}\"><dt>{}<dd class=\"value{}\"><b>{value}</b> {}<dd>{}</div>\n",
            class(figure.tone),
            figure.label,
            if value.len() > 11 { " long" } else { "" },
            escaped(&figure.unit),
            escaped(&figure.note),
        );
    }
    html += "</dl>\n";
    for claim in &facts.claims {
        let (tone, head, detail) =
            (class(claim.tone), escaped(&claim.head), escaped(&claim.detail.replace('\n', " ")));
        html += &format!("<p class=\"claim {tone}\"><b>{head}.</b> {detail}</p>\n");
    }
    html
}

fn figure(drawing: Drawing) -> String {
    let key = |(sample, meaning)| format!("<li>{sample} {}", escaped(meaning));
    let (keys, notes) =
        (drawing.keys().map(key).collect::<String>(), escaped(&drawing.notes.join(" ")));
    let class = if drawing.is_map { "map" } else { "diagram" };
    let (picture, width) = drawing.into_svg();
    format!(
        "<figure class=\"{class}\"><div class=\"frame\" style=\"--width:{width}px\">{picture}</div>\n\
         <figcaption><ul class=\"legend\">{keys}</ul><p class=\"note\">{notes}</p></figcaption></figure>\n"
    )
}

/// Text as text, in an element or in a quoted attribute.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
