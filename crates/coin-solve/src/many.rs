//! Many cases, solved in parallel and handed back in order.

use coin_core::{Error, Instance, Shape};
use rayon::prelude::*;

use crate::{Options, Solution, solve};

/// A batch ends once it has this many seats and links, which bounds the memory.
const BATCH_SIZE: usize = 1 << 15;
/// What a case counts for beyond its seats and links.
const OVERHEAD: usize = 32;

/// Solves each case, and hands its key and result to `receive` in the order given.
///
/// Cases are taken a batch at a time, and solved on the rayon pool while the calling thread hands
/// over the last batch, so memory does not grow with their number. Each has the bounds of
/// `options` to itself; searches, which may use all that memory, run one at a time. A case that is
/// already an error is handed on as it is. The first error from `receive` ends the run.
///
/// ```
/// use coin_solve::{Error, Instance, Options, Topology, solve_each};
///
/// let ring = Topology::ring(2)?;
/// let stock = [("hats", vec![4, 0]), ("boots", vec![1, 0])];
/// let cases = stock.map(|(sku, holdings)| (sku, Instance::new(ring.clone(), holdings)));
/// let mut costs = Vec::new();
/// solve_each(cases, &Options::default(), |sku, solution| {
///     costs.push(solution.map_or(format!("{sku}: none"), |it| format!("{sku}: {}", it.cost())));
///     Ok::<(), Error>(())
/// })?;
/// assert_eq!(costs, ["hats: 2", "boots: none"]);
/// # Ok::<(), Error>(())
/// ```
pub fn solve_each<'a, K: Send, E>(
    cases: impl IntoIterator<Item = (K, Result<Instance<'a>, Error>)>,
    options: &Options,
    mut receive: impl FnMut(K, Result<Solution, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let answer = |(key, instance): (K, Result<Instance<'a>, Error>)| {
        (key, instance.and_then(|instance| solve(instance, options)))
    };
    let cases = cases.into_iter().fuse();
    if options.may_fill_memory() || cases.size_hint().1 == Some(1) {
        return cases.map(answer).try_for_each(|(key, result)| receive(key, result));
    }
    let mut cases = cases.peekable();
    while let Some(case) = cases.next_if(|(_, case)| case.as_ref().map_or(true, is_trivial)) {
        let (key, result) = answer(case);
        receive(key, result)?;
    }
    let (mut batch, mut solved) = (next_batch(&mut cases), Vec::new());
    while !(batch.is_empty() && solved.is_empty()) {
        let (current, ready) = (std::mem::take(&mut batch), std::mem::take(&mut solved));
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| solved = current.into_par_iter().map(answer).collect());
            ready.into_iter().try_for_each(|(key, result)| receive(key, result))?;
            batch = next_batch(&mut cases);
            Ok(())
        })?;
    }
    Ok(())
}

/// Whether solving takes less time than handing the case to another thread.
fn is_trivial(instance: &Instance<'_>) -> bool {
    let is_chain = matches!(instance.topology().shape(), Shape::Ring | Shape::Line);
    is_chain && instance.is_exact() && instance.seat_count() <= OVERHEAD
}

fn next_batch<'a, K>(
    cases: &mut impl Iterator<Item = (K, Result<Instance<'a>, Error>)>,
) -> Vec<(K, Result<Instance<'a>, Error>)> {
    let (mut batch, mut size) = (Vec::new(), 0);
    while (size < BATCH_SIZE || batch.len() < rayon::current_num_threads())
        && let Some(case) = cases.next()
    {
        let topology = case.1.as_ref().map(Instance::topology);
        size += OVERHEAD + topology.map_or(0, |it| it.seat_count() + it.link_count() / 8);
        batch.push(case);
    }
    batch
}
