//! Tests of the flow solver through its public interface.

mod budget;
mod instances;
mod large;
mod methods;
mod networks;
mod real;
mod transport;
