//! A stack that is cheap to copy, as every explanation of the blocks keeps two.

use std::rc::Rc;

/// Copies share their older items.
#[derive(Debug, Clone)]
pub(super) struct SharedStack<T>(Option<Rc<StackNode<T>>>);

#[derive(Debug)]
struct StackNode<T> {
    newest: T,
    older: SharedStack<T>,
}

impl<T> Default for SharedStack<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> SharedStack<T> {
    pub fn push(&mut self, newest: T) {
        let older = std::mem::take(self);
        self.0 = Some(Rc::new(StackNode { newest, older }));
    }

    pub fn pop(&mut self) {
        if let Some(node) = self.0.take() {
            *self = node.older.clone();
        }
    }

    pub fn newest_first(&self) -> impl Iterator<Item = T> {
        std::iter::successors(self.0.as_ref(), |node| node.older.0.as_ref()).map(|node| node.newest)
    }
}

impl<T> Drop for StackNode<T> {
    /// One node at a time, as a long list would overflow the stack.
    fn drop(&mut self) {
        while let Some(mut node) = self.older.0.take().and_then(Rc::into_inner) {
            self.older.0 = node.older.0.take();
        }
    }
}
