//! A report as one web page. All that it says is in its HTML, so it reads without scripts, and the
//! scripts take their data from there: no user's text ever stands inside one.
//!
//! The page has views: the whole, the packing lists, each seat and each case. All but the first stand
//! in `noscript` elements, which a browser with scripts keeps as mere text until one is asked for.

mod listing;
mod plan_view;
mod ring;
mod seat_view;
mod views;

use coin_core::internal::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::views::Views;
use super::content::Content;
use super::scope::Scope;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const CONTROLS: &str = include_str!("controls.html");
const STYLES: [&str; 3] =
    [include_str!("style.css"), include_str!("narrow.css"), include_str!("print.css")];
const SCRIPTS: [&str; 8] = [
    include_str!("search.js"),
    include_str!("tables.js"),
    include_str!("map-draw.js"),
    include_str!("map-notes.js"),
    include_str!("map-panel.js"),
    include_str!("map.js"),
    include_str!("moves.js"),
    include_str!("page.js"),
];

pub(super) fn page(content: &Content) -> Markup {
    let (title, views) = (content.caption.title(), &Views::of(content));
    let lanes_in = content.traffic.lanes_in();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(STYLES.concat())) }
                script { "document.documentElement.className = 'live';" }
            }
            body {
                header { h1 { (title) } (navigation(views)) }
                main {
                    (plan_view::view(Scope::whole(content), views))
                    @if content.has_traffic() {
                        noscript data-view="packing" { (seat_view::index(views)) }
                    }
                    @for &seat in &views.seats {
                        noscript data-view={ "seat-" (seat + 1) } {
                            (seat_view::view(views, seat, &lanes_in[seat]))
                        }
                    }
                    @for solved in content.solved().filter(|it| views.has_case(it.index)) {
                        noscript data-view={ "case-" (solved.index + 1) } {
                            (plan_view::view(Scope::case(content, solved), views))
                        }
                    }
                }
                (PreEscaped(CONTROLS))
                script { (PreEscaped(format!("\"use strict\";\n{}", SCRIPTS.concat()))) }
            }
        }
    }
}

/// The page in a sandbox, so that it and its host cannot disturb each other.
pub(super) fn frame(content: &Content) -> Markup {
    html! {
        iframe title=(content.caption.title()) sandbox="allow-scripts"
            style="width:100%;height:760px;border:0" srcdoc=(page(content).0) {}
    }
}

fn navigation(views: &Views<'_>) -> Markup {
    let (content, caption) = (views.content, &views.content.caption);
    let place = caption.words().place();
    html! {
        nav.control data-place=(caption.say("a seat")) data-places=(place.plural()) {
            a href="#all" { "Overview" }
            @if content.has_traffic() { a href="#packing" { "Packing lists" } }
            @if !views.seats.is_empty() {
                select aria-label=(place.capitalized().singular()) {
                    option value="all" { (place.capitalized().singular()) "…" }
                    @for &number in &views.seats {
                        @let seat = &content.traffic.seats[number];
                        option value={ "seat-" (number + 1) } { (caption.labelled(&seat.name, false)) }
                    }
                }
            }
            @if !views.cases.is_empty() {
                @let noun = printable(&content.case_noun()).into_owned();
                select aria-label=(noun) {
                    option value="all" { (noun) "…" }
                    @for &index in &views.cases {
                        option value={ "case-" (index + 1) } { (printable(&content.cases[index].name())) }
                    }
                }
            }
            button type="button" { "Print" }
        }
    }
}
