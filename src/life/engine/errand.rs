//! What an engine is asked to do, which decides which one is fastest.

/// One call of a run, seen from the present round.
#[derive(Clone, Copy)]
pub(crate) struct Errand {
    /// The rounds to the next stop, at which the caller looks at the cells.
    pub(crate) to_stop: u64,
    /// The rounds to the end of the whole run.
    pub(crate) to_end: u64,
    /// The rounds between two stops.
    pub(crate) stride: u64,
    /// Whether each round is counted.
    pub(crate) is_counted: bool,
}

impl Errand {
    pub(super) fn after(self, rounds: u64) -> Errand {
        Errand { to_stop: self.to_stop - rounds, to_end: self.to_end - rounds, ..self }
    }
}
