//! What the readers do not offer yet.
#![allow(dead_code)]

use coin_core::{Error, Instance, Message, Plan};

use crate::failure::{Failure, note, worded};

pub(crate) trait PendingCase {
    fn value(&self) -> Option<&str> {
        None
    }
    fn warnings(&self, _: &Plan<'_>) -> Vec<Message> {
        Vec::new()
    }
    fn take_instance(&mut self) -> Result<Instance<'static>, Error>;
}

impl PendingCase for coin_io::Case {
    fn take_instance(&mut self) -> Result<Instance<'static>, Error> {
        self.instance().cloned()
    }
}

pub(crate) trait PendingCases {
    fn by(&self) -> Option<&str> {
        None
    }
}

impl PendingCases for coin_io::Cases {}

pub(crate) trait PendingArgs {
    fn warn(&self, warning: &Message) -> Result<(), Failure> {
        note(worded(warning));
        Ok(())
    }
}

impl PendingArgs for crate::instance::InstanceArgs {}
