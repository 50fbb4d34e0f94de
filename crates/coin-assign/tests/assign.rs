//! Every answer is held to its own proof, and small ones to a search of all subsets.

use coin_assign::{Budget, Computed, ErrorKind, Matrix, Outcome, Sense, Sparse};
use fastrand::Rng;

/// Whole costs, row by row, with `None` for a forbidden pair.
struct Case {
    rows: usize,
    columns: usize,
    costs: Vec<Option<i64>>,
    sense: Sense,
}

impl Case {
    fn random(rng: &mut Rng, rows: usize, columns: usize) -> Self {
        let (kind, range) = (rng.u8(..7), [2, 10, 1000, 1 << 30][rng.usize(..4)]);
        let density = [1.0, 1.0, 0.7, 9.0 / rows.max(columns) as f64][rng.usize(..4)];
        let places: Vec<[i64; 2]> =
            (0..rows + columns).map(|_| [rng.i64(0..1000), rng.i64(0..1000)]).collect();
        let cost = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            let ([x, y], [u, v]) = (places[row], places[rows + column]);
            let cost = match kind {
                0 => (row * column) as i64,
                1 => (x - u).pow(2) + (y - v).pow(2),
                2 => x * u + rng.i64(0..range),
                3 => x + u,
                _ => rng.i64(-range..range),
            };
            (rng.f64() < density).then_some(cost)
        };
        let costs = (0..rows * columns).map(cost).collect();
        Self { rows, columns, costs, sense: [Sense::Minimize, Sense::Maximize][rng.usize(..2)] }
    }

    fn cost(&self, row: usize, column: usize) -> Option<i128> {
        self.costs[row * self.columns + column].map(i128::from)
    }

    fn sparse(&self) -> Outcome<i128> {
        let (mut starts, mut columns, mut costs) = (vec![0], Vec::new(), Vec::new());
        for row in 0..self.rows {
            for column in (0..self.columns).filter(|&column| self.cost(row, column).is_some()) {
                columns.push(column as u32);
                costs.extend(self.costs[row * self.columns + column]);
            }
            starts.push(costs.len());
        }
        let matrix = Sparse::new(self.columns, &starts, &columns, &costs).unwrap();
        matrix.assign(self.sense, &Budget::default()).unwrap()
    }

    fn in_floats(&self, scale: f64, forbidden: f64) -> Outcome<f64> {
        let float = |cost: &Option<i64>| cost.map_or(forbidden, |cost| cost as f64 * scale);
        let costs: Vec<f64> = self.costs.iter().map(float).collect();
        let matrix = Matrix::new(self.rows, self.columns, &costs).unwrap();
        matrix.assign(self.sense, &Budget::default()).unwrap()
    }

    /// Checks the prices or the stuck rows, and gives the total.
    fn proved(&self, outcome: &Outcome<i128>) -> Option<i128> {
        let cells = || (0..self.rows).flat_map(|row| (0..self.columns).map(move |it| (row, it)));
        let best = match outcome {
            Outcome::Assigned(best) => best,
            Outcome::Stuck(stuck) => {
                let (rows, columns) = (stuck.rows(), stuck.columns());
                assert_eq!(rows.len() > columns.len(), self.rows <= self.columns);
                for (row, column) in cells().filter(|&(i, j)| self.cost(i, j).is_some()) {
                    let ends = [rows.binary_search(&row), columns.binary_search(&column)];
                    assert_ne!(
                        ends.map(|end| end.is_ok()),
                        [true, false].map(|it| it == (self.rows <= self.columns))
                    );
                }
                return None;
            }
        };
        let sign = if self.sense == Sense::Minimize { 1 } else { -1 };
        let (of_rows, of_columns) = (best.row_prices(), best.column_prices());
        for (row, column) in cells() {
            let prices = of_rows[row] + of_columns[column];
            assert!(self.cost(row, column).is_none_or(|cost| sign * prices <= sign * cost));
        }
        let longer = if self.rows > self.columns { of_rows } else { of_columns };
        assert!(self.rows == self.columns || longer.iter().all(|price| sign * price <= 0));
        assert_eq!(of_rows.iter().chain(of_columns).sum::<i128>(), best.cost());
        assert_eq!(self.total(best.pairs()), best.cost());
        Some(best.cost())
    }

    fn total(&self, pairs: &[(usize, usize)]) -> i128 {
        let mut columns: Vec<usize> = pairs.iter().map(|pair| pair.1).collect();
        columns.sort_unstable();
        assert!(pairs.is_sorted_by(|a, b| a.0 < b.0) && columns.is_sorted_by(|a, b| a < b));
        assert_eq!(pairs.len(), self.rows.min(self.columns));
        pairs.iter().map(|&(row, column)| self.cost(row, column).unwrap()).sum()
    }

    /// Solves it in every form, and gives the total.
    fn agreed(&self, rng: &mut Rng) -> Option<i128> {
        let total = self.proved(&self.sparse());
        if let Some(costs) = self.costs.iter().copied().collect::<Option<Vec<i64>>>() {
            let matrix = Matrix::new(self.rows, self.columns, &costs).unwrap();
            assert_eq!(self.proved(&matrix.assign(self.sense, &Budget::default()).unwrap()), total);
        }
        let never = if self.sense == Sense::Minimize { 1.0 } else { -1.0 };
        let choices = [f64::INFINITY, never * f64::INFINITY, never * 1e40, never * f64::MAX];
        let forbidden = choices[rng.usize(..if total.is_some() { 4 } else { 2 })];
        match self.in_floats([0.1, 1e-30, 3e7][rng.usize(..3)], forbidden) {
            Outcome::Assigned(best) => assert_eq!(Some(self.total(best.pairs())), total),
            Outcome::Stuck(stuck) => assert_eq!(self.proved(&Outcome::Stuck(stuck)), total),
        }
        total
    }

    fn by_subsets(&self) -> Option<i128> {
        let sign = if self.sense == Sense::Minimize { 1 } else { -1 };
        let mut least = vec![None; 1 << self.columns];
        least[0] = Some(0);
        for taken in 1..least.len() {
            let row = taken.count_ones() as usize - 1;
            let last =
                (0..self.columns).filter(|column| taken >> column & 1 == 1 && row < self.rows);
            let total = |it: usize| Some(least[taken ^ 1 << it]? + sign * self.cost(row, it)?);
            least[taken] = last.filter_map(total).min();
        }
        let full = (0..least.len()).filter(|taken| taken.count_ones() as usize == self.rows);
        full.filter_map(|taken| least[taken]).min().map(|total| sign * total)
    }
}

#[test]
fn tiny_matrices_agree_with_all_subsets() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let columns = rng.usize(..9);
        let rows = rng.usize(..=columns);
        let case = Case::random(rng, rows, columns);
        assert_eq!(case.agreed(rng), case.by_subsets(), "seed {seed}");
    }
}

#[test]
fn every_size_and_shape_is_proved() {
    let mut counts = [0; 2];
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let rows = if seed % 8 == 0 { rng.usize(260..330) } else { rng.usize(1..70) };
        let columns = [rows, rows, rows + 3, rows * 3 / 4, rng.usize(1..5 * rows)][rng.usize(..5)];
        counts[usize::from(Case::random(rng, rows, columns).agreed(rng).is_some())] += 1;
    }
    assert!(counts[0] > 0 && counts[1] > 300, "{counts:?}");
}

#[test]
fn whole_numbers_of_64_bits_stay_exact() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, columns) = (rng.usize(1..60), rng.usize(1..60));
        let mut case = Case::random(rng, rows, columns);
        let shifts = [0, i64::MAX - (1 << 32), i64::MIN + (1 << 32), 1 << 49];
        let shifts = [shifts[rng.usize(..4)], shifts[rng.usize(..4)]];
        let costs: Vec<i64> =
            case.costs.iter().map(|cost| cost.unwrap_or(0) + shifts[rng.usize(..2)]).collect();
        case.costs = costs.iter().copied().map(Some).collect();
        let dense =
            Matrix::new(rows, columns, &costs).unwrap().assign(case.sense, &Budget::default());
        assert_eq!(case.proved(&dense.unwrap()), case.proved(&case.sparse()), "seed {seed}");
    }
}

#[test]
fn faults_are_named_as_the_caller_numbers_them() {
    let told = |matrix: Matrix<'_, f64>| match matrix.assign(Sense::Minimize, &Budget::default()) {
        Ok(Outcome::Stuck(stuck)) => stuck.to_string(),
        other => other.unwrap_err().to_string(),
    };
    let nan = Matrix::new(3, 2, &[1.0, 2.0, 3.0, 4.0, f64::NAN, 6.0]).unwrap();
    assert!(told(nan).starts_with("the cost at [2, 0] is NaN"));
    assert!(told(nan.transposed()).starts_with("the cost at [0, 2] is NaN"));
    assert!(told(Matrix::new(1, 1, &[f64::NEG_INFINITY]).unwrap()).contains("minus infinity"));
    let narrow = [1.0, f64::INFINITY, 2.0, f64::INFINITY];
    let expected = "rows 0 and 1 may take only column 0, which is one too few";
    assert_eq!(told(Matrix::new(2, 2, &narrow).unwrap()), expected);
    let mut large = vec![1.0; 300 * 300];
    large[700] = f64::NAN;
    assert!(
        told(Matrix::new(300, 300, &large).unwrap()).starts_with("the cost at [2, 100] is NaN")
    );
}

#[test]
fn threads_change_nothing_and_a_budget_stops_the_work() {
    let fill = |row: usize, costs: &mut [f64]| {
        (0..).zip(costs).for_each(|(column, cost)| *cost = (row * column * 7919 % 1009) as f64);
    };
    let costs = Computed::new(600, 600, &fill).unwrap().whole();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| costs.assign(&Budget::default()).unwrap())
    });
    assert_eq!(one, three);
    let failure = |budget: Budget| costs.assign(&budget).unwrap_err().kind();
    assert_eq!(failure(Budget::default().with_cancel(|| true)), ErrorKind::Cancelled);
    assert_eq!(failure(Budget::default().with_max_memory(1000)), ErrorKind::MemoryLimit);
}
