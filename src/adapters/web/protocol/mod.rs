//! What the page and the server say to each other. `page/protocol.js` is the other half.
//!
//! Ids are strings, since JavaScript's numbers cannot hold them. A colour is 0 for White and 1 for Black.

mod reply;
mod request;
mod state;

pub use reply::*;
pub use request::*;
pub use state::*;
