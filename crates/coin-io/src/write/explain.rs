//! The working behind a plan, and why nothing is cheaper.

use std::io::{self, Write};

use coin_core::internal::{takes_part, window};
use coin_core::{Instance, Link, Plan, Shape};

use super::PlanOptions;
use super::plan_text::{seat_align, write_rows};
use super::table::Align::{Left, Right};
use super::text::count;

/// Writes, as text, the surpluses, prefix sums and median of a ring or line with exact targets,
/// and for every plan the prices that prove it cheapest. Takes O(n + m) time and O(n) memory.
pub fn write_explanation(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let is_chain = matches!(instance.topology().shape(), Shape::Ring | Shape::Line);
    if is_chain && instance.is_exact() && instance.allows_relays() && instance.seat_count() > 1 {
        write_prefix_sums(out, plan, options)?;
        writeln!(out)?;
    }
    if let Some(reason) = plan.reason() {
        return super::objective::write_reason(out, reason);
    }
    match plan.prices() {
        Some(prices) => write_prices(out, plan, &prices.collect::<Vec<_>>(), options),
        None => writeln!(
            out,
            "Nothing is cheaper: the search ruled out every cheaper sequence of moves.\n\
             It gives no prices; the default method gives a proof that can be checked."
        ),
    }
}

fn write_prefix_sums(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let titles = ["Holding", "Target", "Surplus", "Prefix sum", "To next seat"];
    let mut header = vec![("Seat", seat_align(instance))];
    header.extend(titles.map(|title| (title, Right)));
    let (mut prefix, mut flows) = (0, plan.flows());
    write_rows(out, &header, 0..instance.seat_count(), options, |table, seat| {
        let (holding, target) = (instance.holdings()[seat], instance.lowest(seat));
        let surplus = i128::from(holding) - i128::from(target);
        prefix += surplus;
        let flow = flows.next().map_or(String::new(), |flow| flow.to_string());
        table.row(&[&instance.seat_name(seat), &holding, &target, &surplus, &prefix, &flow])
    })?;
    writeln!(out)?;
    if instance.topology().shape() == Shape::Line {
        return writeln!(
            out,
            "On a line there is no choice: the surplus of the seats up to a link, its prefix sum,\n\
             has to cross that link."
        );
    }
    writeln!(
        out,
        "Round a ring, the link after each seat carries that seat's prefix sum less one number m,\n\
         and every plan is a choice of m."
    )?;
    if plan.reason().is_some() { Ok(()) } else { write_median(out, plan) }
}

/// Shows that moving the offset one step either way saves nothing; the cost is convex in it.
fn write_median(out: &mut dyn Write, plan: &Plan<'_>) -> io::Result<()> {
    let instance = plan.instance();
    let offset = -plan.flows().last().unwrap_or(0);
    let topology = instance.topology();
    let is_plain = topology.uniform_cost().is_some_and(|cost| cost > 0)
        && topology.is_two_way()
        && !instance.has_closed_seats();
    if is_plain {
        let side = |sign: i128| plan.flows().filter(|flow| flow.signum() == sign).count();
        let (below, at, above) = (side(-1), side(0), side(1));
        writeln!(
            out,
            "Here m = {offset}, a median of the prefix sums: {below} below, {at} equal, {above} above."
        )?;
    } else {
        writeln!(out, "Here m = {offset}, a median of the prefix sums weighted by the costs.")?;
    }
    let change = |step: i128| {
        let links = instance.links().zip(plan.flows());
        match links.map(|(link, flow)| marginal_cost(link, flow, -step)).sum::<Option<i128>>() {
            Some(extra) => format!("would cost {} more", instance.topology().decimal_price(extra)),
            None => "would use a link in a way that it does not allow".to_owned(),
        }
    };
    writeln!(out, "m = {} {}, and m = {} {}.", offset - 1, change(-1), offset + 1, change(1))?;
    writeln!(out, "The cost is convex in m, so no m further away does better.")
}

/// What it costs to change a link's flow by `step`, which is 1 or −1, if that is allowed.
fn marginal_cost(link: Link, flow: i128, step: i128) -> Option<i128> {
    let cost = i128::from(if 2 * flow + step > 0 { link.cost()? } else { link.cost_back()? });
    let grows = (flow + step).abs() > flow.abs();
    let has_room = link.limit().is_none_or(|limit| (flow + step).abs() <= limit.into());
    has_room.then_some(if grows { cost } else { -cost })
}

fn write_prices(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    prices: &[i128],
    options: &PlanOptions,
) -> io::Result<()> {
    let (instance, one) = (plan.instance(), options.one());
    write_price_table(out, plan, prices, options)?;
    let sum = match instance.allows_relays() {
        true => "gain × price",
        false => "received × price in, less sent × price out",
    };
    writeln!(
        out,
        "\nWhy nothing is cheaper: read each price as what a {one} is worth at that seat. No move\n\
         raises a {one}'s worth by more than the move costs, so every plan costs at least the worth\n\
         that it adds: the sum of {sum}."
    )?;
    let full = write_full_links(out, plan, prices, options)?;
    let other_ends = match () {
        _ if instance.is_exact() => None,
        _ if instance.is_best_effort() => Some(format!(
            "A missing {one} counts here as {}, which is more than any way of delivering it costs.\n\
             No seat could end otherwise and gain by it at its price, so no plan leaves fewer missing.",
            instance.topology().decimal_cost(window(instance, 0).shortage.into()),
        )),
        _ if instance.has_penalties() => Some(
            "Other final holdings would do no better: a seat ends short or over only where its price\n\
             is at least the penalty for that, and avoids it where its price is less."
                .to_owned(),
        ),
        _ => Some(
            "Other final holdings would add no less: a seat with a positive price ends as low as it\n\
             may, and a seat with a negative price as high."
                .to_owned(),
        ),
    };
    other_ends.map(|reason| writeln!(out, "{reason}")).transpose()?;
    let cost = instance.topology().decimal_cost(plan.cost() - plan.penalty());
    let less = if full > 0 { ", less the savings," } else { "" };
    let what = if plan.penalty() > 0 { "this plan's moves cost" } else { "this plan costs" };
    writeln!(out, "That sum{less} is {cost}, which is what {what}.")
}

fn write_price_table(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    prices: &[i128],
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let mut header = vec![("Seat", seat_align(instance))];
    let last: &[&str] = match instance.allows_relays() {
        true => &["Gain", "Price"],
        false => &["Sent", "Price out", "Received", "Price in"],
    };
    header.extend(["Holding", "Goal", "Final"].iter().chain(last).map(|&title| (title, Right)));
    let price = |node: usize| match takes_part(instance, node) {
        true => instance.topology().decimal_price(prices[node]).to_string(),
        false => "-".to_owned(),
    };
    write_rows(out, &header, plan.balances().enumerate(), options, |table, (seat, balance)| {
        let (name, goal) = (instance.seat_name(seat), range(instance, seat));
        let (before, after) = (balance.before(), balance.after());
        if instance.allows_relays() {
            let gain = i128::from(after) - i128::from(before);
            return table.row(&[&name, &before, &goal, &after, &gain, &price(seat)]);
        }
        let (sent, received) = (balance.sent(), balance.received());
        let [price_out, price_in] = [seat, instance.receiving_node(seat)].map(price);
        table.row(&[&name, &before, &goal, &after, &sent, &price_out, &received, &price_in])
    })
}

/// The links over which the price rises by more than the cost, and how many there are.
fn write_full_links(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    prices: &[i128],
    options: &PlanOptions,
) -> io::Result<usize> {
    let instance = plan.instance();
    let bargains = || {
        instance.links().enumerate().flat_map(|(index, link)| {
            let ways =
                [(link.from(), link.to(), link.cost()), (link.to(), link.from(), link.cost_back())];
            ways.into_iter().filter_map(move |(from, to, cost)| {
                let node = instance.receiving_node(to);
                let saving = prices[node].checked_sub(prices[from])?.checked_sub(cost?.into())?;
                (saving > 0
                    && from != to
                    && takes_part(instance, from)
                    && takes_part(instance, node))
                .then_some((index, from, to, link.limit()?, saving))
            })
        })
    };
    let full = bargains().count();
    if full > 0 {
        let links = count(full, "full link");
        writeln!(
            out,
            "The exception is {links}, where no plan can save more than this one does:\n"
        )?;
        let seat = seat_align(instance);
        let header = [
            ("Link", Right),
            ("From", seat),
            ("To", seat),
            ("Limit", Right),
            ("Saving on each", Left),
        ];
        write_rows(
            out,
            &header,
            bargains(),
            options,
            |table, (index, from, to, limit, saving)| {
                let [from, to] = [from, to].map(|seat| instance.seat_name(seat));
                table.row(&[
                    &(index + 1),
                    &from,
                    &to,
                    &limit,
                    &instance.topology().decimal_price(saving),
                ])
            },
        )?;
        writeln!(out)?;
    }
    Ok(full)
}

fn range(instance: &Instance<'_>, seat: usize) -> String {
    match (instance.lowest(seat), instance.highest(seat)) {
        (low, None) => format!("{low} or more"),
        (low, Some(high)) if low >= high => low.to_string(),
        (low, Some(high)) => format!("{low} to {high}"),
    }
}
