use crate::erased::{AnyBox, clone_reusing_memory};

/// Game-wide values, one of each type. A game has few, so they are searched in turn.
#[derive(Default)]
pub(crate) struct Data {
    values: Vec<AnyBox>,
}
clone_reusing_memory!(Data { values });

impl Data {
    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.values.iter().find_map(AnyBox::get)
    }

    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.values.iter_mut().find_map(AnyBox::get_mut)
    }

    /// Takes each of the other's values, and keeps those of the types that it lacks.
    pub fn copy_from(&mut self, other: &Self) {
        for value in &other.values {
            match self.values.iter_mut().find(|own| own.is_same_type(value)) {
                Some(own) => own.clone_from(value),
                None => self.values.push(value.clone()),
            }
        }
    }

    pub fn type_names(&self) -> impl Iterator<Item = &'static str> {
        self.values.iter().map(AnyBox::type_name)
    }

    pub fn set<T: Clone + Send + Sync + 'static>(&mut self, value: T) {
        match self.get_mut() {
            Some(old) => *old = value,
            None => self.values.push(AnyBox::new(value)),
        }
    }
}

#[cold]
#[track_caller]
pub(crate) fn never_set<T>() -> ! {
    panic!("there is no game-wide {}: call set_data with one first", std::any::type_name::<T>())
}
