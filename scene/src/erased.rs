//! Copying values of any type without allocating anew, which is what makes saving cheap.

use std::any::Any;

/// A boxed value of any type that can be cloned.
pub(crate) struct AnyBox(Box<dyn Erased>);

trait Erased: Any + Send + Sync {
    fn boxed(&self) -> AnyBox;
    fn type_name(&self) -> &'static str;
    /// Copies `self` over `target`, reusing its memory if it is of the same type.
    fn copy_to(&self, target: &mut AnyBox);
}

impl<T: Clone + Send + Sync + 'static> Erased for T {
    fn boxed(&self) -> AnyBox {
        AnyBox::new(self.clone())
    }

    fn type_name(&self) -> &'static str {
        std::any::type_name::<T>()
    }

    fn copy_to(&self, target: &mut AnyBox) {
        match target.get_mut::<T>() {
            Some(same) => same.clone_from(self),
            None => *target = self.boxed(),
        }
    }
}

impl AnyBox {
    pub fn new(value: impl Clone + Send + Sync + 'static) -> Self {
        Self(Box::new(value))
    }

    pub fn type_name(&self) -> &'static str {
        (*self.0).type_name()
    }

    pub fn is_same_type(&self, other: &Self) -> bool {
        (&*self.0 as &dyn Any).type_id() == (&*other.0 as &dyn Any).type_id()
    }

    #[inline]
    pub fn get<T: 'static>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }

    /// For a box whose type the caller knows.
    #[inline]
    pub fn expect<T: 'static>(&self) -> &T {
        self.get().expect("a store holds the type that it was made for")
    }

    #[inline]
    pub fn expect_mut<T: 'static>(&mut self) -> &mut T {
        self.get_mut().expect("a store holds the type that it was made for")
    }
}

impl Clone for AnyBox {
    fn clone(&self) -> Self {
        (*self.0).boxed()
    }

    fn clone_from(&mut self, source: &Self) {
        (*source.0).copy_to(self);
    }
}

/// Implements `Clone` field by field, `clone_from` included, which `derive` leaves out.
/// Leaving a field off the list does not compile.
macro_rules! clone_reusing_memory {
    ($name:ident $(<$param:ident>)? { $($field:ident),+ $(,)? }) => {
        impl $(<$param: Clone>)? Clone for $name $(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}
pub(crate) use clone_reusing_memory;

/// Working memory that is kept from tick to tick, and is no part of a copy.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}
