//! A stack that is cheap to copy, as every explanation of the blocks keeps two.

use std::rc::Rc;

/// A list that shares its older part with other lists.
#[derive(Debug)]
pub(super) struct ListNode<T> {
    pub newest: T,
    pub older: List<T>,
}
pub(super) type List<T> = Option<Rc<ListNode<T>>>;

pub(super) fn push<T>(older: &List<T>, newest: T) -> List<T> {
    Some(Rc::new(ListNode { newest, older: older.clone() }))
}

impl<T> Drop for ListNode<T> {
    /// One link at a time, as a long list would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut link) = self.older.take().and_then(Rc::into_inner) {
            self.older = link.older.take();
        }
    }
}
