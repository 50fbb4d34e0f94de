//! The `coin` binary, driven from outside.

mod contest;
mod docs;
mod doubts;
mod files;
mod flow;
mod game;
mod habits;
mod input;
mod objectives;
mod pictures;
mod plans;
mod repeat;
mod reports;
mod search;
mod solve;
mod stock;
mod support;
mod tables;
mod verify;
