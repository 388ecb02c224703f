//! A function of the calling program that chooses moves.

use std::fmt;
use std::sync::Arc;

use plywood_view::AnyState;

type Choose = dyn Fn(&AnyState) -> Result<String, String> + Send + Sync;

#[derive(Clone)]
pub struct Function(pub Arc<Choose>);

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Function {}

impl fmt::Debug for Function {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Function")
    }
}
