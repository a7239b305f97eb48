use crate::cow::PagedVec;
use crate::record::NONE;

/// Values for a few of many small numbers, each found in constant time.
#[derive(Clone)]
pub(crate) struct SparseSet<T> {
    /// Each key's place in `items`, or `NONE`.
    places: PagedVec<u32>,
    items: Vec<(u32, T)>,
}

impl<T> Default for SparseSet<T> {
    fn default() -> Self {
        Self { places: PagedVec::default(), items: Vec::new() }
    }
}

impl<T: Copy> SparseSet<T> {
    #[inline]
    pub fn get(&self, key: u32) -> Option<&T> {
        self.items.get(*self.places.get(key as usize)? as usize).map(|(_, item)| item)
    }

    #[inline]
    pub fn items(&self) -> &[(u32, T)] {
        &self.items
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().map(|(_, item)| item)
    }

    pub fn insert(&mut self, key: u32, item: T) {
        if self.places.len() <= key as usize {
            self.places.lengthen(key as usize + 1, NONE);
        }
        match self.items.get_mut(self.places[key as usize] as usize) {
            Some(old) => old.1 = item,
            None => {
                self.places[key as usize] = self.items.len() as u32;
                self.items.push((key, item));
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, key: u32) {
        let Some(&place) = self.places.get(key as usize).filter(|&&place| place != NONE) else {
            return;
        };
        self.places[key as usize] = NONE;
        self.items.swap_remove(place as usize);
        if let Some(&(moved, _)) = self.items.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }

    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(u32, &mut T) -> bool) {
        for place in (0..self.items.len()).rev() {
            let (key, item) = &mut self.items[place];
            let key = *key;
            if !keep(key, item) {
                self.remove(key);
            }
        }
    }

    pub fn share(&mut self) {
        self.places.share();
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.places.clone_from(&source.places);
        self.items.clone_from(&source.items);
    }
}
