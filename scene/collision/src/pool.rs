use crate::cow::PagedVec;
use std::ops::{Index, IndexMut};

/// Values that keep their index until it is released and given to another.
pub(crate) struct Pool<T> {
    items: PagedVec<T>,
    free: PagedVec<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: PagedVec::default(), free: PagedVec::default() }
    }
}

impl<T: Clone> Pool<T> {
    pub fn add(&mut self, item: T) -> u32 {
        let Some(index) = self.free.pop() else {
            self.items.push(item);
            return self.items.len() as u32 - 1;
        };
        self[index] = item;
        index
    }

    pub fn reserve(&mut self, more: usize) {
        self.items.reserve(more);
    }

    /// The value stays readable until its index is reused.
    pub fn release(&mut self, index: u32) {
        self.free.push(index);
    }

    /// The released value that `add` will overwrite next.
    pub fn next_reused(&self) -> Option<&T> {
        self.free.last().map(|&index| &self[index])
    }

    /// With those that have been released.
    pub fn ever_added(&self) -> impl Iterator<Item = &T> + Clone {
        self.items.iter()
    }

    pub fn len(&self) -> usize {
        self.items.len() - self.free.len()
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.items.get(index as usize)
    }

    #[inline]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.items.get_mut(index as usize)
    }

    pub fn share(&mut self) {
        self.items.share();
        self.free.share();
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.items.clone_from(&source.items);
        self.free.clone_from(&source.free);
    }
}

impl<T: Clone> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T: Clone> IndexMut<u32> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}
