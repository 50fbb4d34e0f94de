//! Three depots on a plane, which together hold too little.

use coin_solve::{Distance, Error, Goal, Instance, Options, Targets, Topology, solve};

fn main() -> Result<(), Error> {
    let map = Topology::points(&[[0.0, 0.0], [3.0, 4.0], [30.0, 40.0]], Distance::Euclid, 2)?;
    let instance = Instance::builder(map, vec![10, 0, 0])
        .with_goal(Goal::exact(Targets::given(vec![2, 6, 6])))
        .with_shortage(vec![Some("60.5".parse()?)])
        .build()?;
    let solution = solve(instance, &Options::default())?;
    for transfer in solution.transfers() {
        println!("{} from {} to {}", transfer.amount(), transfer.from(), transfer.to());
    }
    println!("cost {}, with {} missing", solution.cost(), solution.plan().missing());
    Ok(())
}
