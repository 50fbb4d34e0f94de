//! Each solver against plain recursion, against the others, and against published results.

mod divisors;
mod engine;
mod formulas;
mod graphs;
mod named;
mod oracle;
mod quotients;
mod sequences;
