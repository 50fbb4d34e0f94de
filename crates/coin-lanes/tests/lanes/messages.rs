//! What is said when there is no plan, and what is exported.

use coin_core::{Goal, Instance, LaneRules, Link, Product, Targets, Topology};
use coin_lanes::{Budget, Error, ErrorKind, Problem, export, solve};

/// Six coins of one product must go from the first seat to the second.
fn product(link: Link) -> Result<Product, Error> {
    let goal = Goal::exact(Targets::given(vec![0, 6]));
    let builder = Instance::builder(Topology::graph(2, [link])?, vec![6, 0]);
    Ok(Product::new(builder.with_goal(goal).with_relays(false).build()?))
}

#[test]
fn no_plan_names_the_rule_in_the_way() -> Result<(), Error> {
    let (plain, limited) =
        (product(Link::new(0, 1, 1))?, product(Link::new(0, 1, 1).with_limit(9))?);
    let one = |product: &Product| Problem::builder(vec![product.clone()]);
    let small = LaneRules::default().with_loads(vec![Some(2.into())]).with_vehicles(vec![Some(2)]);
    for (builder, cause) in [
        (
            one(&plain).with_max_moved(5),
            "`max_moved` is in the way: without it, there is a plan that moves 6",
        ),
        (one(&plain).with_max_lanes(0), "`max_lanes` is in the way"),
        (one(&plain).with_lanes(small), "(`vehicles`) is in the way"),
        (one(&plain.clone().with_pack(4)), "seat 1 cannot reach its goal in whole packs of 4"),
        (one(&plain.clone().with_min_shipment(7)), "(`min_shipment`) is in the way"),
        (one(&plain).with_max_moved(5).with_max_lanes(0), "together: `max_moved`, `max_lanes`"),
        (Problem::builder(vec![limited.clone(), limited]), "the limit of a link is in the way"),
    ] {
        let error = solve(&builder.build()?, 1.0, &Budget::default()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::NoSolution && error.to_string().contains(cause),
            "{error}"
        );
    }
    Ok(())
}

#[test]
fn an_export_ties_each_product_to_its_vehicles() -> Result<(), Error> {
    let trucks =
        LaneRules::default().with_fixed(vec!["2.5".parse()?]).with_loads(vec![Some(4.into())]);
    let problem = Problem::builder(vec![product(Link::new(0, 1, 1))?.with_pack(2)])
        .with_lanes(trucks)
        .build()?;
    let text = export(&problem, &Budget::default())?.to_string();
    for line in [
        "x_1_1_2_1 cost 2",
        "y_1_2_1 cost 2.5",
        "y_1_2_1 r0 -3",
        "y_1_2_1 r1 -4",
        "UP bound y_1_2_1 2",
    ] {
        assert!(text.lines().any(|own| own.trim() == line), "{line} is not in\n{text}");
    }
    Ok(())
}
