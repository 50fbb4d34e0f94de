//! What a method hands to the verifier.

use coin_core::{Error, ErrorKind, Plan, Proof};

use crate::method::Method;
use crate::working::Working;

/// A method's plan, not yet checked.
pub(crate) struct Found<'a> {
    pub(crate) plan: Plan<'a>,
    pub(crate) method: Method,
    /// The positions that a search visited.
    pub(crate) states: Option<u64>,
    pub(crate) proof: Proof,
    pub(crate) working: Working,
}

impl Found<'_> {
    /// Puts the plan through the verifier. Prices that are said to prove it must do so.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let fault = match self.plan.verify() {
            Ok(verdict) if verdict.is_proved() || self.proof != Proof::Prices => return Ok(()),
            Ok(_) => "its prices do not prove it cheapest".to_owned(),
            Err(error) => error.to_string(),
        };
        let message = format!("method {} gave a wrong plan: {fault}", self.method);
        Err(Error::new(ErrorKind::Internal, message))
    }
}
