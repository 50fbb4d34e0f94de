//! Sorting floats by dealing them out twice, which is quicker than comparing them.

/// The first buckets hold about this many, and then fit the cache.
const POINTS_PER_BUCKET: usize = 1 << 11;

/// The values, each with what it carries, in rising order. O(n) unless they are very uneven.
pub(super) fn in_order<T: Copy + Default>(
    values: impl ExactSizeIterator<Item = (f64, T)> + Clone,
) -> Vec<(f64, T)> {
    let (low, high) = values.clone().fold((f64::MAX, f64::MIN), |(low, high), (value, _)| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    });
    let mut sorted = vec![(0.0, T::default()); values.len()];
    let buckets = values.len() / POINTS_PER_BUCKET + 1;
    let (mut ends, mut inner_ends, mut spare) = (Vec::new(), Vec::new(), Vec::new());
    deal(values, [low, high], buckets, &mut sorted, &mut ends);
    let mut start = 0;
    for (index, &end) in ends.iter().enumerate() {
        let bucket = &mut sorted[std::mem::replace(&mut start, end as usize)..end as usize];
        let edges =
            [index, index + 1].map(|edge| low + (high - low) * edge as f64 / buckets as f64);
        spare.clear();
        spare.extend_from_slice(bucket);
        if deal(spare.iter().copied(), edges, 2 * spare.len() + 1, bucket, &mut inner_ends) > 32 {
            bucket.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            continue;
        }
        // Each is now within a few places of its own.
        for place in 1..bucket.len() {
            let (moving, mut to) = (bucket[place], place);
            while to > 0 && bucket[to - 1].0 > moving.0 {
                (bucket[to], to) = (bucket[to - 1], to - 1);
            }
            bucket[to] = moving;
        }
    }
    sorted
}

/// Deals values out to buckets of equal width, notes where each ends, and gives the fullest's count.
fn deal<T>(
    values: impl Iterator<Item = (f64, T)> + Clone,
    [low, high]: [f64; 2],
    buckets: usize,
    dealt: &mut [(f64, T)],
    ends: &mut Vec<u32>,
) -> u32 {
    let scale = buckets as f64 / (high - low).max(1e-290);
    let bucket = |value: f64| (((value - low) * scale) as u32 as usize).min(buckets - 1);
    ends.clear();
    ends.resize(buckets, 0);
    values.clone().for_each(|(value, _)| ends[bucket(value)] += 1);
    let (mut start, mut fullest) = (0, 0);
    for count in ends.iter_mut() {
        fullest = fullest.max(*count);
        (*count, start) = (start, start + *count);
    }
    for value in values {
        let next = &mut ends[bucket(value.0)];
        dealt[*next as usize] = value;
        *next += 1;
    }
    fullest
}
