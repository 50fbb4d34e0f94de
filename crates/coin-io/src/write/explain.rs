//! The working behind a plan, and why nothing is cheaper.

use std::io::{self, Write};

use coin_core::internal::{setting, takes_part, window};
use coin_core::{CostShift, Instance, Link, Plan, Proof, Shape};
use coin_solve::{Method, Solution, Working};

use super::PlanOptions;
use super::listing::{seat_align, write_rows};
use super::rows::seat_cells;
use super::table::Align::{Left, Right};
use super::text::count;
use super::working::{write_cuts, write_search};

/// Writes, as text, the working of the method that found a plan, and why nothing is cheaper.
/// Takes O(n + m) time and O(n) memory, beside the layers and the path of a search.
pub fn write_explanation(
    out: &mut dyn Write,
    solution: &Solution,
    options: &PlanOptions,
) -> io::Result<()> {
    let (instance, plan, method) = (solution.instance(), &solution.plan(), solution.method());
    match solution.working() {
        Working::Search(trace) => return write_search(out, solution, trace, options),
        Working::Cuts(cuts) => return write_cuts(out, instance, cuts, options),
        _ => {}
    }
    let is_chain = matches!(instance.topology().shape(), Shape::Ring | Shape::Line);
    let uses_prefix_sums = matches!(method, Method::Median | Method::Tree | Method::Offset);
    if is_chain && uses_prefix_sums && instance.seat_count() > 1 {
        write_prefix_sums(out, plan, options)?;
        writeln!(out)?;
    }
    if let Some(reason) = plan.reason() {
        return super::objective::write_reason(out, &options.spell(reason));
    }
    let prices = plan.prices().map(Iterator::collect::<Vec<_>>);
    match prices {
        Some(prices) => write_prices(out, plan, &prices, options),
        None => write_bound(out, solution.proof(), options),
    }
}

fn write_prefix_sums(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let next = options.say("To next seat");
    let titles = ["Holding", "Target", "Surplus", "Prefix sum", &next];
    let place = options.capital_place();
    let mut header = vec![(&*place, seat_align(instance))];
    header.extend(titles.map(|title| (title, Right)));
    let (mut prefix, mut flows) = (0, plan.flows());
    write_rows(out, &header, 0..instance.seat_count(), options, |table, seat| {
        let (holding, target) = (instance.holdings()[seat], instance.lowest(seat));
        let surplus = i128::from(holding) - i128::from(target);
        prefix += surplus;
        let flow = flows.next().map_or(String::new(), |flow| instance.amount(flow).to_string());
        let [holding, target, surplus, prefix] =
            [holding.into(), target.into(), surplus, prefix].map(|steps| instance.amount(steps));
        table.row(&[&instance.seat_name(seat), &holding, &target, &surplus, &prefix, &flow])
    })?;
    writeln!(out)?;
    if instance.topology().shape() == Shape::Line {
        let rule = "On a line there is no choice: the surplus of the seats up to a link, its prefix \
                    sum,\nhas to cross that link.";
        return writeln!(out, "{}", options.say(rule));
    }
    let rule = "Round a ring, the link after each seat carries that seat's prefix sum less one \
                number m,\nand every plan is a choice of m.";
    writeln!(out, "{}", options.say(rule))?;
    if plan.reason().is_some() { Ok(()) } else { write_median(out, plan) }
}

/// Shows that moving the offset one step either way saves nothing; the cost is convex in it.
fn write_median(out: &mut dyn Write, plan: &Plan<'_>) -> io::Result<()> {
    let instance = plan.instance();
    let offset = -plan.flows().last().unwrap_or(0);
    let [lower, offset, higher] = [-1, 0, 1].map(|change| instance.amount(offset + change));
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
        let extra =
            links.map(|(link, flow)| marginal_cost(link, flow, -step)).sum::<Option<i128>>();
        match extra.and_then(|extra| instance.price(extra).checked_mul(instance.step())) {
            Some(extra) => format!("would cost {extra} more"),
            None => "would use a link in a way that it does not allow".to_owned(),
        }
    };
    writeln!(out, "m = {} {}, and m = {} {}.", lower, change(-1), higher, change(1))?;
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
    let instance = plan.instance();
    write_price_table(out, plan, prices, options)?;
    let sum = match instance.allows_relays() {
        true => "gain × price",
        false => "received × price in, less sent × price out",
    };
    let why = format!(
        "\nWhy nothing is cheaper: read each price as what a coin is worth at that seat. No move\n\
         raises a coin's worth by more than the move costs, so every plan costs at least the worth\n\
         that it adds: the sum of {sum}."
    );
    writeln!(out, "{}", options.say(why))?;
    let full = write_full_links(out, plan, prices, options)?;
    let other_ends = match () {
        _ if instance.is_exact() => None,
        _ if instance.is_best_effort() => Some(format!(
            "A missing coin counts here as {}, which is more than any way of delivering it costs.\n\
             No seat could end otherwise and gain by it at its price, so no plan leaves fewer missing.",
            instance.price(window(instance, 0).shortage.into()),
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
    other_ends.map(|reason| writeln!(out, "{}", options.say(reason))).transpose()?;
    let cost = instance.partial_cost(plan.cost() - plan.penalty());
    let less = if full > 0 { ", less the savings," } else { "" };
    let what = if plan.penalty() > 0 { "this plan's moves cost" } else { "this plan costs" };
    writeln!(out, "That sum{less} is {cost}, which is what {what}.")?;
    let rule = match instance.cost_shift() {
        None => return Ok(()),
        Some(CostShift::Plus(offset)) => format!("its entry less {offset}"),
        Some(CostShift::Minus(offset)) => format!("{offset} less its entry"),
    };
    writeln!(out, "A move costs {rule} here, which ranks all plans as the entries do.")
}

fn write_price_table(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    prices: &[i128],
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let place = options.capital_place();
    let mut header = vec![(&*place, seat_align(instance))];
    let last: &[&str] = match instance.allows_relays() {
        true => &["Gain", "Price"],
        false => &["Sent", "Price out", "Received", "Price in"],
    };
    header.extend(["Holding", "Goal", "Final"].iter().chain(last).map(|&title| (title, Right)));
    let price = |node: usize| match takes_part(instance, node) {
        true => instance.price(prices[node]).to_string(),
        false => "-".to_owned(),
    };
    write_rows(out, &header, plan.balances().enumerate(), options, |table, (seat, balance)| {
        let (name, goal) = (instance.seat_name(seat), range(instance, seat));
        let [before, after, sent, received, ..] = seat_cells(instance, balance);
        if instance.allows_relays() {
            let gain = instance.amount(i128::from(balance.after()) - i128::from(balance.before()));
            return table.row(&[&name, &before, &goal, &after, &gain, &price(seat)]);
        }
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
                    &instance.amount(limit),
                    &instance.price(saving),
                ])
            },
        )?;
        writeln!(out)?;
    }
    Ok(full)
}

fn range(instance: &Instance<'_>, seat: usize) -> String {
    match (
        instance.amount(instance.lowest(seat)),
        instance.highest(seat).map(|it| instance.amount(it)),
    ) {
        (low, None) => format!("{low} or more"),
        (low, Some(high)) if low >= high => low.to_string(),
        (low, Some(high)) => format!("{low} to {high}"),
    }
}

/// Writes what is known of a plan that a search found, which has a bound in place of prices.
pub fn write_bound(out: &mut dyn Write, proof: Proof, options: &PlanOptions) -> io::Result<()> {
    let Proof::Bound(bound) = proof else {
        return writeln!(
            out,
            "Nothing is better: the method ruled out every other plan, in exact arithmetic."
        );
    };
    let (bound, effort) = (options.words().cost(bound), options.say(setting("effort", 10)));
    writeln!(
        out,
        "No plan that meets the goal as well costs less than {bound}: that is the least cost under\n\
         looser rules, in exact arithmetic. {effort} searches longer for a plan and a bound."
    )
}
