//! The view of one plan, or of all together.

use coin_core::internal::printable;
use maud::{Markup, PreEscaped, html};

use super::views::Views;
use super::{listing, ring};
use crate::caption::Caption;
use crate::numbers::grouped;
use crate::picture::{Drawing, prefix_sums};
use crate::report::claims::Tone;
use crate::report::drawings;
use crate::report::facts::{Facts, count_steps};
use crate::report::figures::{Figure, Measure};
use crate::report::listings::plan;
use crate::report::scope::Scope;

/// Beyond this many, split shipments are not even counted.
const MOST_STEPS: usize = 1_000_000;
/// More figures than this take two rows.
const MOST_ACROSS: usize = 5;

pub(super) fn view(scope: Scope<'_>, views: &Views<'_>) -> Markup {
    let (content, caption, facts) = (scope.content, scope.caption, Facts::of(scope));
    let case = scope.alone.filter(|_| !scope.is_whole).map(|solved| solved.index);
    let id = case.map_or("all".to_owned(), |index| format!("case-{}", index + 1));
    let figures = facts.figures.len();
    let across = if figures > MOST_ACROSS { figures.div_ceil(2) } else { figures };
    let ring = scope.alone.filter(|solved| ring::has_prefix_sums(solved));
    let plans = scope.sums.totals.plans();
    html! {
        article.view id=(id) {
            div.front {
                p.masthead { (caption.title()) }
                @if let Some(index) = case {
                    h2.name { @if content.by.is_empty() { "Case " } (printable(&content.cases[index].name())) }
                }
                p.subject { (printable(&facts.subject)) } "\n"
                dl.figures style={ "--across:" (across) } {
                    @for figure in &facts.figures { (card(figure, caption)) "\n" }
                }
                @for claim in &facts.claims {
                    p.claim.(class(claim.tone)) { b { (claim.head) "." } " " (printable(&claim.detail)) } "\n"
                }
                @if let Some(drawing) = drawings::for_page(scope) { (picture(drawing)) }
            }
            @if let Some(solved) = ring {
                (ring::moves(solved, caption))
                section.sums { h2 { "Why nothing is cheaper" } (picture(prefix_sums(&solved.plan(), caption))) }
            }
            @for table in facts.overview { (listing::section(table, views, false)) }
            @if scope.alone.is_none() && (views.cases.len() as u64) < plans {
                p.note {
                    "Of " (grouped(plans)) " plans, the " (grouped(views.cases.len()))
                    " costliest have pages of their own here. A workbook lists them all."
                } "\n"
            }
            @if scope.alone.is_some() {
                (listing::section(plan::shipments(scope, count_steps(scope, MOST_STEPS)), views, false))
                (listing::section(plan::seats(scope), views, false))
            }
            @if !facts.help.is_empty() {
                section.help {
                    h2 { "What would help most" } "\n"
                    @for table in facts.help { (listing::section(table, views, true)) }
                }
            }
            @if let Some(omission) = facts.omission { p.note { (omission) } "\n" }
        }
    }
}

fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Plain => "plain",
        Tone::Bad => "bad",
    }
}

fn card(figure: &Figure, caption: &Caption) -> Markup {
    let exact = grouped(figure.value);
    let (number, whole) = match figure.measure {
        Measure::Cost => (caption.rounded(figure.value), caption.cost(figure.value)),
        Measure::Coins => (exact.clone(), caption.coins(figure.value)),
        Measure::Percent => (format!("{exact}%"), format!("{exact}%")),
        Measure::Count => (exact.clone(), exact.clone()),
    };
    let is_rounded = !number.starts_with(&exact);
    // A word follows in small type, and a sign that leads is part of the number.
    let (number, unit) = whole.strip_prefix(&number).map_or((&*whole, ""), |unit| (&number, unit));
    html! {
        div.(class(figure.tone)) {
            dt { (figure.label) }
            dd.value {
                b style={ "--length:" (number.chars().count()) } { (number) }
                // An empty word would wrap after a long number, and leave a blank line.
                @if !unit.is_empty() { " " span { (unit.trim()) } }
            }
            @if is_rounded { dd.exact style={ "--length:" (exact.len()) } { "exactly " (exact) } }
            dd { (figure.note) }
        }
    }
}

fn picture(drawing: Drawing) -> Markup {
    let (class, notes) = (if drawing.is_map { "map" } else { "diagram" }, drawing.notes.join(" "));
    let keys = html! { @for (sample, meaning) in drawing.keys() { li { (PreEscaped(sample)) " " (meaning) } } };
    let (picture, width) = drawing.into_svg();
    html! {
        figure.(class) {
            div.frame style={ "--width:" (width) "px" } { (PreEscaped(picture)) }
            figcaption { ul.legend { (keys) } p.note { (notes) } }
        } "\n"
    }
}
