//! What `life identify` and `life census` need.

pub use crate::life::census::{Census, Soup, Survey};
pub use crate::life::identify::{Identity, Limits};
