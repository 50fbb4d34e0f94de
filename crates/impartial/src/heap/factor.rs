//! The divisors of any 64-bit number, by trial division and then Pollard's rho method.

const LAST_TRIAL: u64 = 1 << 11;
/// Miller and Rabin's test is exact below 2^64 with these bases.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// In ascending order; 0 is given none.
pub(super) fn divisors(number: u64) -> Vec<u64> {
    if number == 0 {
        return Vec::new();
    }
    let mut divisors = vec![1];
    for power in prime_factors(number).chunk_by(|a, b| a == b) {
        for smaller in 0..divisors.len() * power.len() {
            divisors.push(divisors[smaller] * power[0]);
        }
    }
    divisors.sort_unstable();
    divisors
}

fn prime_factors(mut rest: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut trial = 2;
    while trial < LAST_TRIAL && trial * trial <= rest {
        if rest.is_multiple_of(trial) {
            primes.push(trial);
            rest /= trial;
        } else {
            trial += 1 + trial % 2;
        }
    }
    let mut open = Vec::from_iter((rest > 1).then_some(rest));
    while let Some(number) = open.pop() {
        if number < trial * trial || is_prime(number) {
            primes.push(number);
        } else {
            let factor = some_factor(number);
            open.extend([factor, number / factor]);
        }
    }
    primes.sort_unstable();
    primes
}

fn multiply_add(a: u64, b: u64, addend: u64, modulus: u64) -> u64 {
    ((u128::from(a) * u128::from(b) + u128::from(addend)) % u128::from(modulus)) as u64
}

pub(super) fn is_prime(number: u64) -> bool {
    if let Some(base) = BASES.into_iter().find(|&base| number.is_multiple_of(base)) {
        return number == base;
    }
    if number < LAST_TRIAL * LAST_TRIAL {
        return number > 1 && (41..=number.isqrt()).step_by(2).all(|it| !number.is_multiple_of(it));
    }
    let times = |a, b| multiply_add(a, b, 0, number);
    let twos = (number - 1).trailing_zeros();
    BASES.into_iter().all(|base| {
        let bit = |power, place: u32| match (number - 1) >> place & 1 {
            0 => times(power, power),
            _ => times(times(power, power), base),
        };
        let power = (twos..u64::BITS).rev().fold(1, bit);
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

/// A proper factor of a composite number.
fn some_factor(number: u64) -> u64 {
    let mut addend = 0;
    loop {
        addend += 1;
        let next = |x| multiply_add(x, x, addend, number);
        let (mut slow, mut fast, mut common) = (2, 2, 1);
        while common == 1 {
            (slow, fast) = (next(slow), next(next(fast)));
            common = num_integer::gcd(slow.abs_diff(fast), number);
        }
        if common != number {
            return common;
        }
    }
}
