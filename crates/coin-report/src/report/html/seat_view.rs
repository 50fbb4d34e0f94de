//! What one seat sends and receives, and the list of all seats.

use coin_core::internal::count;
use maud::{Markup, html};

use super::listing;
use super::views::Views;
use crate::numbers::{grouped, is_positive};
use crate::report::listings::packing;
use crate::report::scope::Scope;
use crate::report::traffic::{Fleet, Lane};

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Sends,
    Receives,
}

pub(super) fn index(views: &Views<'_>) -> Markup {
    let (content, caption) = (views.content, &views.content.caption);
    let mut note =
        "Open a seat for what it sends and receives. Print this page to get the list of \
        each sender in the table."
            .to_owned();
    if views.seats.len() < content.traffic.seats.len() {
        let shown = grouped(views.seats.len());
        note += &format!(
            " Only the {shown} busiest seats have lists here; a workbook or a CSV plan has every shipment."
        );
    }
    let table = packing::by_seat(content).headed("Packing lists").noted(caption.say(&note));
    html! { article.view #packing .slips[content.is_alone()] { (listing::section(table, views, false)) } }
}

pub(super) fn view(views: &Views<'_>, number: usize, lanes_in: &[Lane<'_>]) -> Markup {
    let (content, caption) = (views.content, &views.content.caption);
    let seat = &content.traffic.seats[number];
    let lanes_out: Vec<_> = content.traffic.lanes_from(number).collect();
    html! {
        article.view.seat id={ "seat-" (number + 1) } {
            p.masthead { (caption.title()) }
            h2.name { @if seat.is_unnamed { (caption.say("Seat ")) } (listing::name(&seat.name, None, caption)) } "\n"
            @if lanes_out.is_empty() && lanes_in.is_empty() { p.subject { "Nothing to send or receive." } "\n" }
            @if !lanes_out.is_empty() {
                section.sends { h3 { "Sends " (caption.coins(seat.sent)) } "\n" (lanes(views, &lanes_out, Side::Sends)) }
            }
            @if !lanes_in.is_empty() {
                section.receives { h3 { "Receives " (caption.coins(seat.received)) } "\n" (lanes(views, lanes_in, Side::Receives)) }
            }
            @if is_positive(seat.short) { p.subject { "It ends " (caption.coins(seat.short)) " short." } "\n" }
        }
    }
}

/// One product needs one table. Many get one for each partner.
fn lanes(views: &Views<'_>, lanes: &[Lane<'_>], side: Side) -> Markup {
    let (content, is_sender) = (views.content, side == Side::Sends);
    let table = |lanes: &[Lane<'_>]| {
        let lines = packing::lines(Scope::whole(content), lanes.iter().copied());
        let lines = lines
            .only_if(content.is_alone() && is_sender, &["To"])
            .only_if(content.is_alone() && !is_sender, &["From"])
            .only_if(content.is_alone(), &["Vehicles", "Full"])
            .only_if(is_sender, &["Note"]);
        listing::in_full(lines, views)
    };
    if content.is_alone() {
        return table(lanes);
    }
    html! {
        @for lane @ &(ends, sum) in lanes {
            @let partner = ends[usize::from(is_sender)];
            @let link = views.has_seat(partner).then_some(partner);
            div.lane {
                h4 {
                    @if is_sender { "To " } @else { "From " }
                    (listing::name(&content.traffic.seats[partner].name, link, &content.caption))
                }
                p.note {
                    (content.caption.coins(sum.amount)) " in " (count(grouped(sum.lines.len()), "line"))
                    @if content.has_weights { " · weight " (grouped(sum.weight)) }
                    (fleet(&sum.fleet))
                } "\n"
                (table(std::slice::from_ref(lane)))
            }
        }
    }
}

fn fleet(fleet: &Fleet) -> Markup {
    html! {
        @if fleet.vehicles > 0 { " · " (count(grouped(fleet.vehicles), "vehicle")) }
        @if let Some(full) = fleet.percent_full() { ", " (full) "% full" }
    }
}
